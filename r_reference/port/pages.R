# Reports whether a step began a plot or a page, whether it used random numbers, and the file
# that is drawn into after it.

begun <- list(plot = FALSE, page = FALSE)
seed <- NULL

begin <- function(page) begun <<- list(plot = TRUE, page = begun$page || page)

start <- function() {
  seed <<- globalenv()$.Random.seed
  setHook("before.plot.new", function() begin(grDevices::dev.cur() == 1L || graphics::par("page")))
  setHook("before.grid.newpage", function() begin(TRUE))
  NULL
}

report <- function() {
  on.exit(begun <<- list(plot = FALSE, page = FALSE))
  before <- seed
  seed <<- globalenv()$.Random.seed
  c(begun, random = !identical(before, seed), file = c(attr(.Device, "filepath"), "")[1L])
}
