dat <- read.csv("marks.csv")
# standardise the four tests
z <- scale(dat[, 2:5])
fit <- prcomp(z)
lambda <- fit$sdev^2
round(cumsum(lambda) / sum(lambda), 3)
