# The best time and the peak memory of `work()`, measured inside R so that no call to R is counted.
cost <- function(work, budget) {
  sink(nullfile())
  on.exit(sink())
  elapsed <- function() {
    start <- Sys.time()
    suppressMessages(suppressWarnings(work()))
    as.numeric(Sys.time()) - as.numeric(start)
  }
  # The first run loads packages and compiles, so it is weighed only if it is too long to repeat.
  before <- gc(reset = TRUE, full = FALSE)["Vcells", "used"]
  times <- elapsed()
  peak <- 8 * (gc(full = FALSE)["Vcells", "max used"] - before)
  spent <- if (times > 1) times else 0
  while (spent < budget) {
    times <- c(times, elapsed())
    spent <- sum(times[-1])
  }
  c(min(times), peak)
}
