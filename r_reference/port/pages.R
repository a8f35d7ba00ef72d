# Reports whether a step began a plot or a page, and the file that is drawn into after it.

begun <- list(plot = FALSE, page = FALSE)

begin <- function(page) begun <<- list(plot = TRUE, page = begun$page || page)

start <- function() {
  setHook("before.plot.new", function() begin(grDevices::dev.cur() == 1L || graphics::par("page")))
  setHook("before.grid.newpage", function() begin(TRUE))
  NULL
}

report <- function() {
  on.exit(begun <<- list(plot = FALSE, page = FALSE))
  c(begun, file = c(attr(.Device, "filepath"), "")[1L])
}
