# A method gets the arguments as they were written, and its own defaults.
scaled <- function(x, by = 2) UseMethod("scaled")
scaled.default <- function(x, by = 5) x * by
scaled(1); scaled(1, 3); scaled(1, by = 4)
gap <- function(x, a, b) UseMethod("gap")
gap.default <- function(x, b, a) a - b
gap(1, a = 5, b = 2); gap(1, 5, 2)
checked <- function(x, digits = 1, ..., sign = 1) { stopifnot(is.numeric(x)); UseMethod("checked") }
checked.default <- function(x, digits = 1, ..., sign = 1) sign * round(x, digits)
checked(1.234); checked(1.234, 2, sign = -1)
# A name in the dots reaches a method's parameter, another function's, or a label, unchanged.
fitted_by <- function(x, ...) UseMethod("fitted_by")
fitted_by.default <- function(x, maxIter = 10, ...) maxIter
fitted_by(1, maxIter = 3); fitted_by(1, maxI = 4)
inner <- function(x, topN = 1, ...) x * topN
outer_one <- function(x, ...) inner(x, ...)
each <- function(x, ...) sapply(x, inner, ...)
outer_one(2, topN = 3); each(1:2, topN = 3)
labels_of <- function(...) names(list(...))
relay <- function(...) labels_of(...)
relay(x.y = 1, camelCase = 2)
counted <- function(...) table(...)
counted(myVar = c(1, 1, 2))
averaged <- function(x, ...) mean(x, ...)
averaged(c(1, NA), na.rm = TRUE)
