# Figures of made-up data, drawn to the same kind of file in R and in the port.
library(ggplot2)
library(factoextra)
library(corrplot)
m <- matrix(rnorm(n * 5), ncol = 5, dimnames = list(NULL, letters[1:5]))
x <- m[, 1]
y <- x + m[, 2]
group <- factor(sample(c("p", "q", "r"), n, replace = TRUE))
d <- data.frame(x, y, group)
fit <- prcomp(m)
tenth <- prcomp(m[seq_len(n / 10), ])
model <- lm(y ~ x)
# Clustering rows, and filling a square, are quadratic.
few <- m[seq_len(3 * sqrt(n)), ]
tree <- hclust(dist(few))
surface <- outer(sin(seq(0, 9, length.out = sqrt(n))), cos(seq(0, 9, length.out = sqrt(n))))
r <- cor(t(m[seq_len(2 + sqrt(n) / 3), ]))
counts <- matrix(sample(20, n / 2, replace = TRUE), ncol = 5, dimnames = list(seq_len(n / 10), letters[1:5]))
map <- ca::ca(counts)
analysis <- FactoMineR::PCA(m[seq_len(n / 10), ], graph = FALSE)
# Calls
# Points, lines and text
png("a.png"); plot(x, y); dev.off()
png("a.png"); plot(x, y, col = group, pch = 19); dev.off()
png("a.png"); plot(x, y, col = gray(pnorm(x)), cex = pnorm(y)); dev.off()
pdf("a.pdf"); plot(x, y); dev.off()
png("a.png"); plot(cumsum(x), type = "l"); dev.off()
png("a.png"); plot(x, type = "h"); dev.off()
png("a.png"); plot(x, y, type = "n"); text(x, y, group); dev.off()
png("a.png"); plot(x, y, type = "n"); arrows(x, y, x + 0.1, y, 0.05); dev.off()
png("a.png"); plot(x, y, type = "n"); for (i in seq_len(n / 100)) points(x[i], y[i]); dev.off()
png("a.png"); pairs(m[, 1:3], pch = "."); dev.off()
png("a.png"); matplot(t(few), type = "l"); dev.off()
png("a.png"); scatterplot3d::scatterplot3d(m[, 1:3]); dev.off()
# Decompositions and models
png("a.png"); biplot(fit); dev.off()
pdf("a.pdf"); biplot(tenth); dev.off()
png("a.png"); plot(map); dev.off()
png("a.png"); print(plot(analysis, label = "none")); dev.off()
png("a.png"); plot(model, which = 1); dev.off()
# Summaries
png("a.png"); hist(x); rug(x); dev.off()
png("a.png"); boxplot(y ~ group); dev.off()
png("a.png"); barplot(abs(x[seq_len(n / 10)])); dev.off()
png("a.png"); qqnorm(x); dev.off()
# Matrices and trees
png("a.png"); image(surface); dev.off()
png("a.png"); contour(surface); dev.off()
png("a.png"); heatmap(few); dev.off()
png("a.png"); corrplot(r); dev.off()
png("a.png"); plot(tree); dev.off()
png("a.png"); plot(as.dendrogram(tree)); dev.off()
# ggplot2
png("a.png"); print(ggplot(d, aes(x, y, colour = group)) + geom_point() + stat_ellipse()); dev.off()
png("a.png"); print(ggplot(d[seq_len(n / 10), ], aes(x, y, label = group)) + geom_text()); dev.off()
png("a.png"); print(fviz_pca_biplot(fit, label = "var")); dev.off()
png("a.png"); print(fviz_cluster(list(data = m, cluster = group), geom = "point")); dev.off()
# Numbers and colours
lowess(x, y)
chull(x, y)
rainbow(n)
col2rgb(gray(pnorm(x)))
cor.mtest(t(m[seq_len(2 + sqrt(n) / 10), ]))
