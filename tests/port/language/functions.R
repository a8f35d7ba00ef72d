scaled <- function(x, centre = mean(x), times = 2) (x - centre) * times
scaled(1:3); scaled(1:3, 0); scaled(ti = 1, 1:3); scaled(times = 1, x = 1:3, 1)
late <- function(x, n = length(x)) {
  x <- c(x, x)
  n
}
late(1:3)
optional <- function(a, b) if (missing(b)) a else a + b
optional(1); optional(1, 2)
unused <- function(a, b) a
unused(1)
backwards <- function(a = 1, b) a - b
backwards(b = 5); backwards(2, 5)
average <- function(x, ...) mean(x, ...)
average(c(1, NA, 3), na.rm = TRUE)
gather <- function(...) list(...)
gather(a.b = 1, 2)
count <- function(..., extra = 0) length(c(...)) + extra
count(1, 2, 3, extra = 10)
counter <- function() {
  n <- 0
  function() {
    n <<- n + 1
    n
  }
}
tick <- counter()
tick(); tick()
calls <- 0
note <- function() calls <<- calls + 1
note(); note()
calls
outer_value <- 10
shadow <- function() {
  outer_value <- outer_value + 1
  outer_value
}
shadow(); outer_value
change <- function(v) { v[1] <- 0; v }
original <- c(1, 2)
change(original); original
factorial_of <- function(n) if (n <= 1) 1 else n * factorial_of(n - 1)
factorial_of(15)
silent <- function(x) invisible(x)
silent(1)
(silent(2))
sometimes <- function(x) { if (x > 0) return(x); invisible(x) }
sometimes(1); sometimes(-1)
assigns <- function() y <- 3
assigns()
m <- matrix(c(1, NA, 3, 4), 2)
apply(m, 2, mean, na.rm = TRUE)
apply(m, 1, function(row) { top <- max(row); row / top })
sapply(1:3, \(i) i^2)
sapply(list(a = 1:3, b = 4:6), "[", 2)
lapply(1:2, scaled, times = 3)
sweep(m, 2, c(1, 2), "/")
outer(1:2, 1:2, `+`)
do.call(rbind, list(1:2, 3:4))
Reduce(`+`, 1:4)
(function(x) x + 1)(1)
`%between%` <- function(x, range) x >= range[1] & x <= range[2]
2 %between% c(1, 3)
use <- function(scale, x) if (scale) scale(x)[, 1] else x
use(TRUE, c(1, 2, 3))
pick <- function(type = c("first", "second")) match.arg(type)
pick(); pick("sec")
1:4 |> rev() |> head(2)
4 |> seq(1, to = _)
local({ hidden <- 2; hidden * 2 })
area <- function(shape, ...) UseMethod("area")
area.square <- function(shape, ...) shape$side^2
print.square <- function(x, ...) cat("a square of side", x$side, "\n")
tile <- structure(list(side = 3), class = "square")
area(tile)
tile
tidy <- function(x) {
  on.exit(cat("leaving\n"))
  if (x > 1) return("early")
  "late"
}
tidy(2); tidy(0)
c(exists("tidy"), exists("never_made"))
capture.output(print(1:2))
rounded <- function(x, ...) round(x, ...)
rounded(pi, digits = 2)

# A function gets the names of a row, unless only its sums and their like are used.
marks <- matrix(c(1, 4, 2, 8, 5, 7), 2, dimnames = list(c("u", "v"), c("a", "b", "c")))
apply(marks, 1, function(row) sqrt(sum((row - mean(row))^2)))
apply(marks, 1, function(row) sum(row["b"]))
apply(marks, 1, function(row) row / sum(row))
vapply(list(1:2, 3:6), mean, 0)
first_rows <- function() { cars <- cars[1:2, ]; cars }
first_rows()
noisy <- function(v) { cat("first\n"); v }
noisy(1) + { cat("second\n"); 2 }
