# Records what a script itself says with message(). Packages go on calling base R's.

said <- character()

start <- function() {
  note <- function(condition) said[length(said) + 1L] <<- conditionMessage(condition)
  masks <- as.environment("pyside")
  masks$message <- function(...) {
    # What is said while the arguments are worked out is not this call's.
    list(...)
    withCallingHandlers(base::message(...), message = note)
  }
  NULL
}

report <- function() {
  on.exit(said <<- character())
  paste(said, collapse = "")
}
