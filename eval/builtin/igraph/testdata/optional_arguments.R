# Optional arguments, in igraph's order.
suppressMessages({ library(gRbase); library(igraph) })
raises_error <- function(expr) inherits(try(expr, silent = TRUE), "try-error")
h <- make_graph(c("a", "b", "b", "c", "a", "c", "c", "d"))
g <- make_graph(c("a", "b", "b", "c", "a", "c", "c", "d", "d", "d"), dir = FALSE)
E(g)$weight <- c(1, 2, 3, 4, 5)

print(h, id = FALSE, names = FALSE)
print(h, id = FALSE, full = FALSE)
print(make_ring(80), id = FALSE, max.lines = 4)
print_all(make_ring(12), id = FALSE)
print(V(h), id = FALSE)
print(E(h), id = FALSE)

g[from = c("a", "c"), to = c("d", "d")]
h[from = c("a", "c"), to = c("d", "d"), edges = TRUE]
g[edges = TRUE, sparse = FALSE]
g[attr = NULL, sparse = FALSE]
k <- h; k[1:2, 1:2] <- TRUE; as_ids(E(k))
k <- h; k[1:2, 1:2, loops = TRUE] <- TRUE; sort(as_ids(E(k)))
k <- h; k[from = c(4, 1), to = c(1, 2), attr = "cost"] <- c(7, 8); E(k)$cost
k[from = 1, to = 2] <- FALSE; as_ids(E(k))
lapply(h[[, "c"]], as_ids)
lapply(h[["a", "c"]], as_ids)
lapply(h[["c", directed = FALSE]], as_ids)
lapply(h[[from = "a", edges = TRUE]], as_ids)
as_ids(V(h)[.nei("c", "in")])
as_ids(E(h)["c" %<-% "a"])
as_ids(unique(c(V(h), V(h))))
as_ids(difference(V(h), V(h)[2]))
vertex.attributes(h, 2:3)

for (normalization in c("unnormalized", "symmetric", "left", "right")) print(laplacian_matrix(g, NULL, FALSE, normalization))
laplacian_matrix(h, sparse = FALSE, normalization = "left")
raises_error(laplacian_matrix(h, normalization = "right"))
page_rank(h, "prpack", c("d", "a"), personalized = c(2, 1, 0, 0))$vector
raises_error(page_rank(h, personalized = c(0, 0, 0, 0)))
transitivity(h, "localundirected", isolates = "zero")
transitivity(h, "localaverage", isolates = "zero")
mean_distance(h, details = TRUE)
girth(h, circle = FALSE)
suppressWarnings(distances(g, "a", algorithm = "unweighted"))
as_ids(E(suppressWarnings(mst(set_edge_attr(make_graph(c("a", "b", "a", "c", "b", "c"), directed = FALSE), "weight", value = 3:1), algorithm = "unweighted"))))
which_mutual(make_graph(c(1, 1, 1, 2, 2, 1)), loops = FALSE)
raises_error(get_edge_ids(h, c(4, 1), error = TRUE))
c(is_clique(h, 1:3), is_clique(h, 1:3, directed = TRUE))
degree_distribution(g, loops = FALSE)
as_ids(bfs(h, "a", restricted = c("a", "c", "d"))$order)
as_ids(suppressWarnings(graph.bfs(h, "c", "in", FALSE))$order)
isomorphic(make_ring(4), make_lattice(c(2, 2)), method = "vf2")
vertex_attr(graph_from_adjacency_matrix(matrix(0, 2, 2, dimnames = list(c("a", "b"), c("c", "d"))), add.rownames = "row"))

multigraph <- set_edge_attr(make_graph(c(1, 2, 2, 3, 1, 2, 2, 1)), "cost", value = c(1, 2, 4, 8))
for (rule in list("sum", "mean", "first", "last", "ignore", length)) print(E(simplify(multigraph, edge.attr.comb = rule))$cost)
E(as_undirected(multigraph, edge.attr.comb = list(cost = "max", "ignore")))$cost
E(simplify(multigraph, edge.attr.comb = "concat"))$cost
vertex_attr(union(h, make_graph(c("x", "y")), byname = FALSE))
ecount(intersection(h, make_graph(c("x", "y")), byname = FALSE))
raises_error(union(h, make_ring(2, TRUE), byname = TRUE))
c(ecount(h %u% t(h)), ecount(h %s% t(h)), ecount(h %m% h))
dim(suppressWarnings(layout.circle(h, params = list(order = 4:1))))
