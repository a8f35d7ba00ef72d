total <- 0
for (i in 1:10) {
  if (i %% 2 == 0) next
  if (i > 7) break
  total <- total + i
}
total
i
for (i in 1:0) print(i)
for (i in seq_len(0)) print("never")
for (word in c("a", "b")) cat(word, "\n")
for (item in list(1, "b", 1:2)) print(item)
for (i in 1:2) i
grade <- function(x) {
  if (x > 8) {
    "high"
  } else if (x > 4) {
    "middle"
  } else {
    "low"
  }
}
c(grade(9), grade(5), grade(1))
if (total > 3) "shown" else "hidden"
if (total < 3) "nothing"
size <- if (total > 3) 1 else 2
size
result <- if (total > 100) { cat("big\n"); 1 } else { cat("small\n"); 2 }
result
n <- 0
while (n < 3) n <- n + 1
n
repeat { n <- n * 2; if (n > 20) break }
n
while ((n <- n - 10) > 0) print(n)
missing_value <- NA
if (missing_value > 1 && !is.na(missing_value)) "no" else "NA does not stop &&"
kind <- function(x) switch(x, a = , b = "early", c = { cat("c\n"); "late" }, "other")
c(kind("a"), kind("b"), kind("c"), kind("z"))
switch(2, "one", "two")
is.null(switch("q", a = 1))
# A loop that fills cells must leave other names for the same value alone.
squares <- before <- numeric(4)
for (i in seq_along(squares)) squares[i] <- i^2
squares; before
history <- list()
state <- c(0, 0)
for (step in 1:2) { state[step] <- step; history[[step]] <- state }
history
grown <- c()
for (i in 1:3) grown[i] <- i * 1.5
grown
m <- matrix(0, 2, 2)
for (i in 1:2) for (j in 1:2) m[i, j] <- i - j / 2
m
# A variable may change its kind from one round to the next.
value <- 1
for (i in 1:3) { print(value * c(1, 2, 3, 4)); value <- c(a = 1, b = i) }
tryCatch(stop("it failed"), error = function(e) conditionMessage(e), finally = cat("done\n"))
tryCatch({ inside <- 5; inside + 1 }, error = function(e) NULL)
inside
suppressWarnings(quiet <- as.numeric("x"))
quiet
taken <- ifelse(total > 1, print("taken"), stop("not taken"))
# x[] and x[, ] are copies, also of a variable that the loop changes in place.
v <- c(1, 2); kept <- list()
for (i in 1:2) { v[i] <- 7; m[i, i] <- 7; kept[[i]] <- list(v[], m[, ]) }
kept
# x[] drops a class that has no method for it.
structure(m, class = "loadings")[]; table(v)[]; factor(v)[]; ts(v)[]
# Cells of labelled tables, whose labels reach a sum but not another cell.
table <- as.matrix(data.frame(a = c(1.5, 2), b = c(3, NA))); weights <- c(a = 2, b = 4)
out <- matrix(0, 2, 2); running <- 0
for (i in 1:nrow(table)) for (j in 1:ncol(table)) {
  out[i, j] <- table[i, j] * weights[j]
  if (table[1, j] > 2) weights[j] <- weights[j] - 1
  running <- running + table[1, j]
}
out; weights; running
# A handler does not see a warning that is suppressed.
tryCatch(suppressWarnings(as.numeric("a")), warning = function(w) "seen")
tryCatch({ parsed <- suppressWarnings(as.integer("a")); parsed }, warning = function(w) "seen")
