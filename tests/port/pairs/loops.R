# Made-up measurements, smoothed one by one.
x <- c(12.5, 14.25, 11.75, 15.5, 16.25, 13.5, 12.75, 17.25, 18.5, 14.75, 15.25, 16.75,
       19.5, 18.25, 17.75, 20.25, 21.5, 19.75, 22.25, 20.5)
n <- length(x)
smooth <- x
for (i in 2:n) {
  # halfway to the new value
  smooth[i] <- (smooth[i - 1] + x[i]) / 2
}
describe <- function(values, digits = 1) {
  if (length(values) == 0) {
    stop("nothing to describe")
  }
  round(c(mean = mean(values), sd = sd(values)), digits)
}
describe(smooth, dig = 2)
