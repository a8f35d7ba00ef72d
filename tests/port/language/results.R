# The fields that a port reads as attributes, with arithmetic on them.
library(MASS); library(ca); library(FactoMineR); library(psych)
fit <- summary(prcomp(USArrests, scale = TRUE))
round(100 * fit$imp[2, ], 3); round(fit$sd^2, 3); dim(fit$rot[, 1:2]); dim(fit$x); fit$center
fit <- summary(princomp(USArrests, cor = TRUE))
round(fit$sdev / sum(fit$sdev), 3); dim(fit$scores[, 1:2]); dim(fit$loadings); fit$n.obs
parts <- svd(as.matrix(USArrests))
round(parts$d / 10); round(abs(parts$v[, 1]), 3); dim(parts$u[, 1:2])
fit <- corresp(caith, nf = 2)
round(fit$cor^2, 4); dim(fit$rscore); dim(fit$cscore)
fit <- ca(caith)
round(fit$sv^2, 4); fit$rownames; round(fit$colmass, 3); dim(fit$rowcoord); round(fit$rowdist, 3)
fit <- mjca(farms)
round(fit$sv[1:2], 4); fit$levels.n; fit$levelnames; length(fit$inertia.e); dim(fit$colcoord)
fit <- PCA(USArrests, graph = FALSE)
round(fit$eig[, 1], 3); round(fit$var$contrib / 100, 3); dim(fit$ind$coord)
fit <- principal(USArrests, 2)
round(fit$values, 3); round(fit$communality, 3); dim(fit$Structure); dim(fit$Vaccounted)
# The first argument that has labels gives them, be it a vector or a matrix.
one_row <- matrix(1:2, 1, dimnames = list(NULL, c("x", "y")))
rbind(c(a = 1, b = 2), one_row)
rbind(one_row, c(a = 1, b = 2))
# R reads a quoted truth value as one.
princomp(USArrests, cor = "False")$sdev
matrix(1:4, 2, byrow = "F")
options("digits"); class(scan(text = "1 2", what = 0, quiet = TRUE))

# factanal() never evaluates `data` beside a table.
round(factanal(attitude, 1, start = NULL, never_defined)$uniquenesses, 6)
B <- diag(2); table(B)
