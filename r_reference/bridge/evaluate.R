# What pyside.bridge offers on top of calls to functions.

evaluate <- function(code, inputs, print_visible) {
  home <- list2env(inputs, parent = globalenv())
  statements <- parse(text = code, keep.source = FALSE, encoding = "UTF-8")
  if (!print_visible) return(bridge$with_compiler(eval(statements, home)))
  result <- NULL
  for (i in seq_along(statements)) {
    result <- bridge$with_compiler(withVisible(eval(statements[[i]], home)))
    # Printing from inside `home` finds the methods that the code has defined.
    if (result$visible) eval(quote(base::print(x)), list(x = result$value), home)
  }
  result$value
}

versions <- function(packages) {
  installed <- Filter(function(name) nzchar(system.file(package = name)), as.character(packages))
  version_of <- function(name) utils::packageDescription(name, fields = "Version")
  c(
    list(R = format(getRversion()), BLAS = basename(extSoftVersion()[["BLAS"]])),
    list(LAPACK = La_version()),
    sapply(installed, version_of, simplify = FALSE)
  )
}
