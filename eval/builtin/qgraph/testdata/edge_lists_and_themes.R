pdf(NULL)
g <- qgraph(cbind(c(1, 2, 3), c(2, 3, 4), c(0.5, -1, 0.2)), edgelist = TRUE, theme = "colorblind", fade = FALSE)
as_edgelist(g)
E(g)$weight
E(g)$color
as_edgelist(qgraph(data.frame(from = c("a", "b"), to = c("b", "c"))))
E(qgraph(matrix(c(0, 1, -1, 1, 0, 0, -1, 0, 0), 3), theme = "gray"))$lty

# In a weighted layout, every node is nearer to all of its own cluster than to any other node.
is_separated <- function(size, cluster_count, within, between) {
  cluster <- rep(seq_len(cluster_count), size)
  is_same <- outer(cluster, cluster, "==")
  g <- graph_from_adjacency_matrix(ifelse(is_same, within, between), "undirected", weighted = TRUE, diag = FALSE)
  distances <- as.matrix(dist(layout_with_fr(g)))
  all(sapply(seq_along(cluster), function(v) max(distances[v, is_same[v, ]]) < min(distances[v, !is_same[v, ]])))
}
c(is_separated(4, 2, 0.8, 0.1), is_separated(5, 3, 0.6, 0.1), is_separated(5, 5, 0.5, 0.1), is_separated(3, 2, 0.6, 0.2))
