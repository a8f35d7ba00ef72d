x <- c(a = 10, b = 20, c = 30, d = 40)
x[2]; x[-1]; x[c(-1, -2)]; x[c(TRUE, FALSE)]; x["c"]; x[c("d", "a")]; x[0]; x[7]; x[[2]]; x[]
x[x > 15]
x[-(1:2)]
v <- c(1, 2, 3)
v[1]; v[4]; v[1.9]; v[NA]
v[6] <- 9
v
m <- matrix(1:12, 3, dimnames = list(letters[1:3], LETTERS[1:4]))
m[2, 3]; m[2, ]; m[, 2]; m[, 2, drop = FALSE]; m[-1, c(1, 4)]; m["a", "B"]; m[5]; m[m > 9]
m[cbind(1:3, 2:4)]
m[, 1:2]
m[1, , drop = FALSE][, 1:2]
m[m %% 2 == 0] <- 0L
m
a <- array(1:24, c(2, 3, 4))
a[2, 3, 4]; a[, , 1]; dim(a[, 1, ])
d <- data.frame(id = 1:4, score = c(2.5, 3, NA, 1), group = c("x", "y", "x", "y"))
d[, 1:2]; d[2:3]; d[, c(3, 1)]; d[, 2]; d["score"]; d[["group"]]; d$sc; d[2, ]; d[-1, -1]
d[d$group == "x", c("id", "score")]
d[order(d$score), ]
d$double <- d$score * 2
d[3, "score"] <- 0
d[d$id > 3, "group"] <- "z"
d
length(d); length(m); nrow(d); ncol(d)
items <- list(alpha = 1, beta = "two", gamma = list(3, 4))
items$al; items[["beta"]]; items$gamma[[2]]; items$none; items[1]
f <- factor(c("low", "high", "low"))
f[2]; levels(f); as.integer(f); table(f)
k <- 1
m[, 1:k]
height <- c(1, 2); width <- c(3, 4)
cbind(height, width, height * 2)
rbind(first = height, width)
data.frame(height, w = width, d$id[1:2])
c(a = 1, 2, a = 3, a.b = 4)
c(x, 1, use.names = FALSE)
cbind(d, d$id * 2)
as.data.frame(height)
data.frame(diag(2) %*% height)
