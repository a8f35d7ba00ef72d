# R's side of the parity cases, of `pyside parity FILE` and of --verify.

pca <- function(x, center = TRUE, scale = FALSE, rank = NULL, tol = NULL) {
  prcomp(x, center = center, scale. = scale, rank. = rank, tol = tol)
}

# All the correlations come back, so that a tie with the first axis left out can be seen.
quant3 <- function(x, axes = NULL) {
  most <- min(dim(x)) - 1
  kept <- seq_len(if (is.null(axes)) most else axes)
  fit <- MASS::corresp(as.matrix(x), nf = most)
  fit$rscore <- as.matrix(fit$rscore)[, kept, drop = FALSE]
  fit$cscore <- as.matrix(fit$cscore)[, kept, drop = FALSE]
  fit
}

standardise <- function(x, ...) scale(x, ...)

correlation <- function(x, ...) cor(x, ...)

covariance <- function(x, ...) cov(x, ...)
