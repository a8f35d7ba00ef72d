# Quantification III of who likes which dish, solved as an eigenproblem.
# Run it from this folder: Rscript quant3.R
# The data are made up.
answers <- read.csv("data/foods.csv", row.names = 1, encoding = "UTF-8")
D <- ifelse(as.matrix(answers) == "○", 1, 0)

# X and Y are the diagonals of the matrices of row and column totals.
X <- rowSums(D)
Y <- colSums(D)
N <- sum(D)

# The scores with the largest correlation solve Y^(-1/2) D' X^(-1) D Y^(-1/2) z = lambda^2 z.
B <- sweep(D / sqrt(X), 2, sqrt(Y), "/")
A <- t(B) %*% B

# Equal scores for all, z = sqrt(Y / N), always solve it, with lambda = 1. Subtracting that
# solution, unlike dropping the first eigenvector, also works when the table falls into blocks.
trivial <- sqrt(Y / N)
solution <- eigen(A - outer(trivial, trivial), symmetric = TRUE)
axes <- 1:2
lambda <- sqrt(solution$values[axes])
z <- solution$vectors[, axes]

# y = Y^(-1/2) z and x = X^(-1) D y / lambda, scaled so that S_xx = S_yy = 1.
y <- z / sqrt(Y / N)
rownames(y) <- colnames(D)
x <- sweep(D %*% y / X, 2, lambda, "/")

print(lambda)
print(round(y, 4))
print(round(x, 4))

# MASS::corresp finds the same axes, each up to its sign.
reference <- MASS::corresp(D, nf = 2)
flip <- sign(colSums(y * reference$cscore))
stopifnot(
  max(abs(lambda - reference$cor)) < 1e-12,
  max(abs(sweep(y, 2, flip, "*") - reference$cscore)) < 1e-12,
  max(abs(sweep(x, 2, flip, "*") - reference$rscore)) < 1e-12
)
