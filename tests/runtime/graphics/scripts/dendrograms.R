tree <- hclust(dist(USArrests[1:12, ]))
nested <- as.dendrogram(tree)
nested
plot(nested, main = "States", ylab = "Height")
plot(nested, horiz = TRUE)
plot(nested, type = "triangle", center = TRUE, leaflab = "none")
plot(as.dendrogram(hclust(dist(c(1, 2, 6, 15))), hang = 0.1))
