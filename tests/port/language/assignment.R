# Every form of assignment, and value semantics.
a <- 1; b = 2; 3 -> d; e <<- 4; 5 ->> f
"quoted" <- 6
`odd name` <- 7
c(a, b, d, e, f, quoted, `odd name`)
x <- y <- c(1, 2, 3)
y[1] <- 0
x
y
(z <- x * 2)
sum(w <- x + 1)
w
c(w, w <- 0, w)
names(x) <- c("a", "b", "c")
names(x)[2] <- "B"
x
m <- matrix(1:6, 2)
dimnames(m) <- list(c("r", "s"), NULL)
colnames(m) <- c("u", "v", "w")
colnames(m)[3] <- "W"
m["s", "v"] <- 99L
m
diag(m) <- 0
m
nested <- list(inner = list(values = 1:3))
copy <- nested
nested$inner$values[2] <- 10L
nested[["other"]] <- "text"
nested
copy
nested$other <- NULL
length(nested)
`second<-` <- function(x, value) {
  x[2] <- value
  x
}
second(y) <- 50
y
v <- (y[3] <- 8)
v
y
# Names that Python cannot take as they are.
a.b <- 1; a_b <- 2; lambda <- 3; lambda_ <- 4; ｘ <- 5; np <- 6; len <- 7; .hidden <- 8; l <- 9
c(a.b, a_b, lambda, lambda_, ｘ, np, len, .hidden, l)
得点 <- c(10, 20)
得点 / 2
c <- 3
c(c, c)
T
T <- 0
T
word <- "abc"
paste(word, { word <- toupper(word); word }, word)
paste(y[1], y[1] <- 5, y[1])
assign("by.name", 1:2)
get("by.name")

# Each link of a chain sees what the one to its right did.
chained <- matrix(0, 2, 2)
chained[1, 1] <- chained[1, 2] <- chained[2, 1] <- 7
rownames(chained) <- colnames(chained) <- labels <- c("a", "b")
for (k in 1:2) chained[k, 1] <- chained[1, k] <- chained[k, 2] <- k + chained[1, 1]
chained[2, 2] <- (chained[1, 2] <- chained[2, 1] <- 0) + 1
chained
try(chained[, "absent"], silent = TRUE)
bump <- function() { tally[2] <<- 7; 1 }
tally <- c(0, 0)
tally[1] <- bump()
tally
