# Principal component analysis of four measurements, step by step.
# Run it from this folder: Rscript pca.R
# The data are made up.
dat <- read.csv("data/marks.csv")
data <- dat[, 2:5]

# 1. Standardise each column to mean 0 and standard deviation 1.
x <- scale(data)
n <- nrow(data)

# 2. The cross-product of the standardised data, over n - 1, is the correlation matrix.
R <- t(x) %*% x / (n - 1)
print(R)
print(cor(data))

# 3. Its eigenvalues are the components' variances, and its eigenvectors their axes.
pca_result <- prcomp(data, scale. = TRUE)
lambda <- pca_result$sdev^2
print(lambda)
vectors <- pca_result$rotation
print(vectors)

# 4. Keep components until they hold 85% of the total variance.
contribution <- lambda / sum(lambda)
cumulative <- cumsum(contribution)
print(round(cumulative, 4))
k <- min(which(cumulative >= 0.85))
print(k)

# 5. Scores are the standardised data projected on the axes.
scores <- x %*% vectors
rownames(scores) <- dat$name
print(round(scores, 3))
