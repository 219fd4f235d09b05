dim(prcomp(mtcars, scale. = TRUE, tol = 0.3)$rotation)
print(prcomp(cbind(a = c(1, 2, 6)), scale. = TRUE), print.x = TRUE)
for (algorithm in c("Lloyd", "MacQueen")) {
  fit <- kmeans(iris[1:4], iris[c(1, 2, 60), 1:4], iter.max = 50, algorithm = algorithm)
  print(fit[c("size", "withinss", "iter", "ifault")])
}
hclust(dist(c(1, 2, 6, 15)), "average", members = c(3, 1, 2, 1))$height
toeplitz(1:3, c(1, 5, 6))
print(dist(c(a = 1, b = 20, c = 300)), right = FALSE)
tree <- hclust(dist(c(a = 1, b = 2, c = 6, d = 15.123)))
print(as.dendrogram(tree), digits = 3)
pdf(NULL)
plot(tree)
print(rect.hclust(tree, k = 3, x = c(1, 4)))
labels(heatmap(as.matrix(mtcars[1:4]), keep.dendro = TRUE)$Colv)
