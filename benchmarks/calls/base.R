# R's operators, indexing and base functions, on made-up data.
m <- matrix(rnorm(n * 10), ncol = 10, dimnames = list(NULL, letters[1:10]))
v <- c(m)
gaps <- replace(v, seq(1, length(v), 10), NA)
counts <- sample(100L, n * 10, replace = TRUE)
ids <- paste0("id", sample(n))
words <- sample(c("pear", "Apple", "fig", "plum"), n, replace = TRUE)
numerals <- as.character(round(m[, 1], 4))
named <- setNames(m[, 1], ids)
g <- factor(sample(20, n, replace = TRUE))
many <- factor(sample(n / 10, n, replace = TRUE))
d <- as.data.frame(m)
mixed <- data.frame(id = ids, word = words, g = g, x = gaps[1:n], y = m[, 2])
other <- data.frame(id = rev(ids), z = m[, 3])
wide <- as.data.frame(matrix(v, nrow = 100))
pieces <- split(mixed, sample(n / 100, n, replace = TRUE))
elements <- as.list(named)
days <- as.Date("2000-01-01") + sample(9000, n, replace = TRUE)
written <- as.character(days)
side <- round(3 * sqrt(n))
square <- matrix(v[seq_len(side^2)], side)
steps <- n / 10
few <- m[1:steps, ]
# Calls
# Operators
m / rowSums(m)
counts * 2L + 1L
counts %% 7L
d / rowSums(d)
wide * wide
wide > 0
gaps > 0 & gaps < 1
g == "3"
ordered(g) > "3"
words != "fig"
ids < "id5"
ifelse(gaps > 0, "up", "down")
ifelse(v > 0, v, 0)
t(m) %*% m
outer(square[, 1], square[, 2], "-")
# Indexing
v[v > 0]
v[-1]
named[rev(ids)]
m[m[, 1] > 0, ]
d[d$a > 0, ]
mixed[sample(n, replace = TRUE), ]
x <- gaps; x[is.na(x)] <- 0; x
x <- d; x[x < 0] <- 0; x
x <- wide; x[] <- lapply(x, abs); x
x <- m; x[, 1:5] <- 0; x
x <- square; x[upper.tri(x)] <- 0; diag(x) <- 1; x
# Types and attributes
as.character(m[, 1])
as.character(days)
as.numeric(numerals)
as.integer(v)
as.matrix(d)
as.matrix(mixed)
data.matrix(mixed[-1])
rownames(d)
x <- d; rownames(x) <- ids; x
is.na(mixed)
all.equal(d, d * 1)
identical(mixed, mixed[, 1:5])
# Mathematics
log(abs(m))
round(v, 2)
round(wide, 2)
signif(v, 3)
cumsum(v)
diff(v)
sum(gaps, na.rm = TRUE)
range(counts)
pmax(v, 0)
median(v)
quantile(v)
weighted.mean(v, counts)
# Vectors
c(named, named)
unlist(elements)
seq(0, 1, length.out = n * 10)
rep(1:10, each = n)
rev(v)
order(v)
order(words, g)
sort(ids)
rank(v)
which(v > 0)
which.max(v)
max.col(m, "first")
match(ids, rev(ids))
counts %in% 1:5
unique(v)
duplicated(mixed)
setdiff(ids, words)
rle(counts)
combn(round(sqrt(n)), 2)
factor(ids)
factor(counts)
interaction(g, words)
reorder(many, m[, 1])
cut(v, 10)
as.Date(written)
months(days)
# Arrays
sweep(m, 2, colMeans(m))
apply(m, 2, sd)
apply(few, 1, median)
apply(m, 1, which.max)
apply(few, 1, function(x) sum(x^2))
apply(few, 1, function(x) x / sum(x))
apply(few, 1, function(x) c(low = min(x), high = max(x)))
apply(few, 1, function(x) x["a"] - x["b"])
cbind(m, m)
rbind(m, m)
isSymmetric(square)
# Data frames
data.frame(m, g, words)
cbind(wide, wide)
rbind(mixed, mixed)
do.call(rbind, pieces)
do.call(rbind, elements)
expand.grid(1:100, seq_len(n / 10))
stack(d)
na.omit(mixed)
merge(mixed, other)
merge(mixed, mixed, by = c("id", "g"))
# Groups
split(mixed, many)
tapply(m[, 1], many, mean)
ave(m[, 1], many)
rowsum(m, many)
aggregate(d, list(g), mean)
aggregate(cbind(a, b) ~ many, d, mean)
by(d, g, colMeans)
table(g, words)
addmargins(table(many, g))
xtabs(y ~ g + word, mixed)
model.matrix(y ~ g + word * x, mixed)
# Functions of functions
sapply(wide, mean)
sapply(m[, 1], function(x) x * 2)
sapply(words, nchar)
vapply(elements, abs, 0)
mapply(function(x, y) x + y, m[, 1], m[, 2])
Reduce(`+`, m[, 1], accumulate = TRUE)
Filter(function(x) x > 0, elements)
# Loops
s <- 0; for (i in 1:steps) for (j in 1:10) s <- s + m[i, j]; s
s <- 0; for (i in 1:n) s <- s + round(v[i], 2); s
s <- 0; for (id in ids[1:steps]) s <- s + named[id]; s
s <- 0; for (i in 1:steps) s <- s + d[i, 2]; s
x <- d; for (i in 1:steps) x$a[i] <- i / 2; x
x <- d; for (i in 1:steps) x[i, "a"] <- i / 2; x
x <- c(); for (i in 1:steps) x <- c(x, i / 2); x
x <- 0; for (i in 1:side) x <- x + sum(d[i, ]); x
x <- NULL; for (i in 1:side) x <- rbind(x, data.frame(i = i, y = v[i])); x
