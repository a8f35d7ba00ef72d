x <- c(1.5, -2, 0, NA)
-x
-2^2
(-2)^2
2^-1
2^3^2
1:3 - 1
-1:2
1:0
n <- 0
1:n
1 / 0
-1 / n
0 / 0
n / n
(-8)^(1 / 3)
5 %% 3; -5 %% 3; 5 %/% 3; 5.5 %% 2; 5 %% 0
5L / 2L
1e5
100000 * 2
big <- 100000
big
paste(big)
class(big); class(big + 1L); class(1L + 1L); class(1:2 * 2); class(c(1, 2))
TRUE + TRUE
{1 + 2} / {3 + 4}
1 - (2 - 3)
12 / (2 * 3)
c(1, 2, 3, 4) + c(10, 20)
m <- matrix(c(1, 2, 3, 4, 5, 6), 2)
m / rowSums(m)
m * c(1, 2, 3)
2 * m %*% t(m)
t(m) %*% c(1, 2)
c(1, 2) %*% c(3, 4)
1:2 %o% 1:3
m - mean(m)
sqrt(m) * m
p <- c(a = 1, b = 2)
q <- c(b = 10, a = 20)
p + q
p / sum(p)
sum(c(a = 1, b = NA))
cumsum(c(a = 1, b = NA, c = 2))
x > 0
!(x > 0)
x > 0 & TRUE
x > 0 | TRUE
NA && FALSE
NA || TRUE
x[4] > 0 && FALSE
"10" < "9"
1 == "1"
2 %in% x
abs(c(-1, NaN, NA))
-c(NaN, NA)
sqrt(-1)
round(2.5); round(1234.567, dig = 1)
0x10 + 1e-3
1 / -0
class(seq(1, 10, 2))
# Arithmetic with one number, on values whose kind is not known.
d <- data.frame(a = 1:2, b = c(1L, NA))
d / 2; str(d * 2); sum(d$b * 2); d$b^2; 100 * table(c(1, 1, 2)); dist(1:3) / 2; 1 - array(1:2, c(1, 1, 2))
unbounded <- cbind(c(1, Inf, 3), c(-Inf, Inf, 0), c(1, 2, 4))
scale(unbounded)
scale(unbounded, scale = FALSE)
scale(unbounded, center = FALSE)
suppressWarnings(mean(NULL))
(c(0, 2) * -1)^-1
c(TRUE, NA^2)
# R adds up in extended precision, which shows where a sum decides something.
tenths <- rep(0.1, 10); reached <- cumsum(tenths)
which(reached >= 0.8); reached[10] == 1
is_whole <- function(total) total == 0.6
is_whole(sum(c(0.1, 0.2, 0.3))); floor(sum(c(0.7, 0.1, 0.1, 0.1)))
