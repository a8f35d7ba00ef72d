# An argument that is never read is never evaluated.
pick <- function(first, other) if (first) 1 else other
pick(TRUE, {cat("unseen\n"); 2})
set.seed(1)
pick(TRUE, rnorm(1))
pick(FALSE, rnorm(1))
pick(FALSE, 5)
`%or%` <- function(a, b) if (is.null(a)) b else a
1 %or% stop("not reached")

# Arguments are evaluated in the order of their use, once each, after what the body did before.
gap <- function(a, b) b - a + b
gap(runif(1), runif(1))
seeded <- function(x) { set.seed(3); x }
draw <- function(n) runif(n)
seeded(draw(2))
framed <- function(x) { cat("before\n"); x; cat("after\n") }
framed(print(1))
safely <- function(x) { cat("trying\n"); tryCatch(x, error = function(e) "failed") }
safely(stop("no"))
caught <- function(x) tryCatch(x, error = function(e) "failed")
caught(stop("no"))
caught(solve(matrix(0, 2, 2)))
caught(1 + 2)
doubled <- function(x) { set.seed(4); for (i in 1:3) x[i] <- 2 * x[i]; x }
doubled(runif(3))
total <- function(x, m) { set.seed(5); s <- 0; for (i in 1:2) s <- s + x[i] * m[i, 1]; s }
total(runif(2), matrix(rnorm(4), 2))
named <- function(x) { set.seed(6); names(x)[1] <- "a"; x }
named(runif(2))

# So are defaults.
shorter <- function(x, n = length(x)) if (TRUE) { x <- x[-1]; n }
shorter(1:4)
maybe <- function(wanted, y = runif(1)) if (wanted) y else 0
maybe(FALSE)
maybe(TRUE)
needed <- function(x) x %||% stop("none")
needed(1L)
tryCatch(needed(NULL), error = function(e) conditionMessage(e))
NULL %||% { cat("late\n"); 2 }
