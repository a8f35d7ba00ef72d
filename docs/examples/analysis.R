fit <- prcomp(dat, scale. = TRUE)
lambda <- fit$sdev^2
scores <- fit$x
