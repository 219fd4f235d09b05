# Constructors, conversions, paths and centrality in igraph.
library(igraph)
for (name in c("Bull", "Diamond", "House", "HouseX", "Tetrahedral", "Cubical", "Petersen", "Krackhardt_Kite", "Zachary")) {
  A <- as_adjacency_matrix(make_graph(name), sparse = FALSE)
  cat(name, dim(A), sum(A * seq_along(A)), "\n")
}
make_ring(3, circular = FALSE)
make_star(4, mode = "out", center = 2)
make_tree(6, 3, mode = "undirected")
make_lattice(length = 3, dim = 2)
make_full_graph(30)
graph(c(1, 2, 2, 3), n = 5, directed = FALSE)
set.seed(4)
sample_gnp(8, 0.3)
sample_gnp(4, 0.5, directed = TRUE)
erdos.renyi.game(5, 0.5)
roads <- data.frame(from = c("A", "A", "B", "C", "D"), to = c("B", "C", "C", "D", "E"), weight = c(4, 1, 1.5, 3, 2))
g <- graph_from_data_frame(roads, directed = FALSE, vertices = data.frame(name = LETTERS[1:6], size = 6:1))
g
distances(g)
distances(g, "A", weights = NA)
shortest_paths(g, "A", "B", output = "both")[1:2]
c(diameter(g), mean_distance(g), edge_density(g), transitivity(g))
get_diameter(g)
round(cbind(degree = degree(g), strength = strength(g), betweenness = betweenness(g), closeness = closeness(g)), 3)
transitivity(g, "local")
as_adjacency_matrix(g, attr = "weight")
mst(g)
ego(g, 2, "E")
articulation_points(g)
components(g)
table(components(g)$membership)
is_separator(g, "C")
lapply(decompose(g), vcount)
bfs(g, "D")$order
dfs(g, "D")$order
d <- graph_from_literal(x +- y -+ z, z ++ w, w -+ x)
degree(d, mode = "in")
components(d, "strong")$csize
as_undirected(d)
distances(d, mode = "out")
is_dag(d)
make_graph(~ Z -+ X, Z -+ Y, X -+ Y)
complementer(d)
a <- graph_from_literal(p - q - r)
b <- graph_from_literal(q - r - s)
union(a, b)
intersection(a, b, keep.all.vertices = FALSE)
difference(a, b)
simplify(make_graph(c(3, 1, 1, 2, 1, 2, 2, 2)))
R <- matrix(c(1, 0.4, 0, 0.4, 1, -0.2, 0, -0.2, 1), 3, dimnames = list(NULL, c("u", "v", "w")))
p <- graph.adjacency(R, mode = "undirected", weighted = TRUE, diag = FALSE)
p
E(p)$weight
graph_from_adjacency_matrix(abs(R) > 0.3, mode = "upper", diag = FALSE)
is_chordal(make_ring(5), fillin = TRUE)$fillin
