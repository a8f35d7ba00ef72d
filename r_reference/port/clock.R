# Stops R's clocks, so that a script which times itself gives the same in every run.

source("../scripts/observe.R", local = TRUE)

start <- function() {
  noon <- structure(as.POSIXct(paste(Sys.Date(), "12:00")), tzone = NULL)
  no_time <- proc.time()
  no_time[] <- 0
  timed <- function(expr, gcFirst = TRUE) {
    force(expr)
    no_time
  }
  rebind("Sys.time", function() noon, list(baseenv()))
  rebind("proc.time", function() no_time, list(baseenv()))
  rebind("system.time", timed, list(baseenv()))
  NULL
}
