# Made-up arguments of every kind, drawn afresh for each seed. Sizes vary too.
n <- sample(6:9, 1)
p <- sample(3:4, 1)
with_na <- function(x) replace(x, sample(length(x), 2), NA)
v <- rnorm(n)                                    # doubles
w <- runif(n, 0.5, 9)                            # positive doubles
vna <- with_na(rnorm(n))
i <- sample(-3:6, n, replace = TRUE)             # integers, with ties
ina <- with_na(sample(5L, n, replace = TRUE))
b <- sample(c(TRUE, FALSE, runif(n - 2) > 0.5))  # truth values
bna <- with_na(b)
s <- sample(c("pear", "Apple", "apple", "fig 2", "Fig_1", "éclair", "10", "9"), n, replace = TRUE)
sna <- with_na(s)
nv <- setNames(rnorm(n), letters[1:n])           # named
f <- factor(sample(rep_len(c("lo", "mid", "hi"), n)), c("lo", "mid", "hi"))
g <- sample(rep_len(c("y", "x"), n))
fna <- with_na(f)
m <- matrix(rnorm(n * p), n)                     # bare matrix
nm <- matrix(runif(n * p, 1, 9), n, dimnames = list(paste0("r", 1:n), LETTERS[1:p]))
cm <- `rownames<-`(nm, NULL)                     # column names only
mna <- with_na(nm)
im <- matrix(rpois(n * p, 4) + 1L, n)            # counts
sq <- crossprod(nm)                              # positive definite
arr <- array(rnorm(24), 2:4, list(a = c("a1", "a2"), b = paste0("b", 1:3), c = paste0("c", 1:4)))
d <- data.frame(x = v, k = i, f = f, g = g, y = w)
dn <- as.data.frame(nm)                          # numbers only, with row names
dna <- data.frame(x = vna, k = ina, f = fna, s = sna, b = bna)
l <- list(alpha = v, beta = "text", gamma = list(one = 1, two = i))
ul <- list(v, w, rev(v))
tab <- table(f, g)
days <- as.Date("2020-01-15") + sample(500, n)
rm(with_na)
