# Rows of a labelled matrix, whose labels reach a variable but not a summary or another matrix.
d <- data.frame(a = c(1.5, 2, 7), b = c(3, 1, 4), n = c(1L, NA, 3L), g = c("x", NA, "y"))
d$f <- factor(c("u", "v", "u")); d$day <- as.Date("2020-01-01") + 0:2; d$ok <- c(TRUE, NA, FALSE)
m <- scale(d[, 1:2]); one <- m[, 1, drop = FALSE]
out <- matrix(0, 3, 2); far <- numeric(3)
for (i in 1:nrow(m)) {
  far[i] <- sqrt(sum((m[i, ] - m[1, ])^2)) + max(one[i, ])
  out[i, ] <- m[i, ] / sum(abs(m[i, ]))
  last <- m[i, ] - mean(m[i, ])
}
far; out; last
for (name in colnames(m)) print(sum(t(m)[name, ]))
# A script's own function may see the labels.
prod <- function(x) names(x)
for (i in 1:2) print(prod(m[i, ]))
# Cells of a data frame, of every type and past its end.
for (i in 1:4) {
  print(list(d$a[i], d$n[i], d$g[i], d$f[i], d$day[i], d$ok[i], d$da[i], d$absent[i]))
  print(list(d[i, "a"], d[i, "n"], d[i, "g"], d[i, "f"], d[i, 6], d[i, "ok"]))
}
odd <- data.frame(x = c(2, 3)); quoted <- data.frame(`a b"` = c(2, 3), check.names = FALSE)
for (i in 1:2) print(quoted$`a b"`[i])
doubled <- function() odd$x <<- 2 * odd$x
even <- data.frame(x = c(2, 4))
for (i in 1:2) { doubled(); print(c(odd$x[i], even$x[i], even$x[-i])) }
cell_of <- function(t) for (i in 1:4) {
  t$seen <- i
  print(list(t$a[i], t$n[i], t$g[i], t$f[i], t$day[i], t$da[i]))
}
cell_of(d)
parts <- list(w = c(p = 1, q = 2))
for (i in 1:2) print(parts$w[i])
# Setting cells leaves a copy of the data frame as it was.
before <- d; column <- d$b
for (i in 1:3) { d[i, "a"] <- i / 4; d$b[i] <- d$b[i] + i; d[i, 3] <- i / 2 }
d; before; column
# The names of apply's results.
apply(m, 1, function(x) x / sum(abs(x)))
apply(m, 1, function(x) c(lo = min(x), hi = max(x)))
apply(m, 1, function(x) c(x, total = sum(x)))
apply(m, 1, function(x) x * 2, simplify = FALSE)
extra <- list(z = "text")
apply(m, 1, function(x) c(x, extra))
apply(m, 1, function(x) sort(x))
# A chain of assignments computes its value once.
firsts <- numeric(3); seconds <- c(1, 2, 3)
for (i in 1:3) firsts[i] <- seconds[i] <- seconds[i] + 1
firsts; seconds
# One cell keeps its one label through arithmetic: the first operand's that has one.
by_column <- matrix(c(1.5, -2, 0, NA, 4, 9), 2, dimnames = list(NULL, c("a", NA, "c")))
by_row <- t(by_column)
s <- 0
for (i in 1:2) for (j in c(3L, 1L)) s <- s + by_column[i, j]^2 / 2
s
for (j in 1:3) print(list(by_column[1, j], 1 - by_row[j, 2], s * by_row[j, 1], by_row[j, 1] %/% 0))
cell <- by_column[2, 3]
list(cell + 1:2, c(x = 1, y = 2) * cell, cell - c(z = 1), cell^-1, cell %% 2, -cell, cell[1], cell[2])
list(sqrt(cell), cell > 0, c(cell, s), names(cell), cell["c"], data.frame(cell), cell * by_column)
cell["d"] <- 2
cell
apply(by_column, 1, function(x) x["a"] - 2 * x["c"])
apply(by_column, 1, function(x) if (x["a"] > 0) x["a"] else x[-1])
apply(by_column, 1, function(x) { x["c"] <- x["c"] / x["a"]; x })
apply(by_column, 1, function(x) x["c"], simplify = FALSE)
