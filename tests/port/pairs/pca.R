# Crime in the states of the USA
dat <- USArrests

# standardise the three rates
z <- scale(dat[, c(1, 2, 4)])
fit <- prcomp(z)
lambda <- fit$sdev^2 # the eigenvalues
round(cumsum(lambda) / sum(lambda), 3)

n <- nrow(z)
R <- t(z) %*% z / (n - 1)
e <- eigen(R)
round(e$vectors %*% diag(e$val) %*% t(e$vectors), 2)
head(abs(fit$x[, 1:2]), 3)
