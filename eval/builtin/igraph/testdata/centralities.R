suppressMessages(library(igraph))
g <- graph_from_literal(a - b:c, b - c, c - d, d - e)
laplacian_matrix(g, sparse = FALSE)
round(eigen_centrality(g)$vector, 6)
round(eigen_centrality(g, weights = 1:5)$value, 6)
round(page_rank(g)$vector, 6)
d <- graph_from_literal(a -+ b:c, b -+ c, c -+ d)
round(page_rank(d, weights = c(1, 3, 1, 2), damping = 0.5)$vector, 6)
laplacian_matrix(d, sparse = FALSE)

# A bare attribute can select vertices.
V(g)$discrete <- c(TRUE, TRUE, FALSE, FALSE, TRUE)
V(g)[discrete]$color <- "green"
V(g)$color
V(g)[discrete]$name
indexes <- 2:3
V(g)[indexes]$name
round(layout_(g, in_circle()), 2)
coreness(g)
coreness(d, mode = "in")
bridges(g)
radius(g)
sort(triangles(g)$name)
sapply(list(g, make_ring(5), make_full_graph(4), make_graph("Petersen"), make_empty_graph(2, FALSE)), vertex_connectivity)
isomorphic(make_ring(6), make_ring(3) + make_ring(3))
isomorphic(make_graph("Cubical"), make_lattice(c(2, 2, 2)))
