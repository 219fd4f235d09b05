pdf(NULL)
m <- matrix(c(1, 2, 4, 8, 9, 4, 3, 1, 7, 2, 2, 0, 0, 5, 1, 1, 0, 3), 6, dimnames = list(letters[1:6], NULL))
dist(m)
dist(m, diag = TRUE, upper = TRUE)
gap <- m
gap[2, 1] <- NA
for (method in c("euclidean", "maximum", "manhattan", "canberra", "binary", "minkowski"))
  print(as.vector(dist(gap, method, p = 3)))
as.matrix(as.dist(1 - cor(m)))
for (method in c("complete", "single", "average", "mcquitty", "median", "centroid", "ward.D", "ward.D2")) {
  tree <- hclust(dist(m, "manhattan"), method)
  cat(method, tree$merge, "|", tree$height, "|", tree$order, "\n")
}
ties <- hclust(dist(expand.grid(1:4, 1:3)))
cat(ties$merge, "|", ties$order, "\n")
tree <- hclust(dist(m))
tree
cutree(tree, k = 3)
cutree(tree, h = c(4, 7))
plot(tree)
print(rect.hclust(tree, k = 2))
branches <- as.dendrogram(tree)
branches
branches[[2]]
order.dendrogram(branches)
heatmap(m)[1:2]
heatmap(cor(m), symm = TRUE)$rowInd
heatmap(m, Rowv = branches, Colv = NA)[1:2]
labels(branches)
plot(tree)
print(rect.hclust(tree, k = 3, which = 2))
