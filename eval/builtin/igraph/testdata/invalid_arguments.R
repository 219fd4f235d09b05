# Invalid or unusual calls give R's answer, or fail as they do in R.
suppressMessages({ library(ggm); library(gRbase); library(igraph) })
raises_error <- function(expr) inherits(try(expr, silent = TRUE), "try-error")
g <- make_ring(4)
c(raises_error(vcount(list(1, "a"))), raises_error(vcount(list())), raises_error(isAG(character(0))), raises_error(isGraphical("a")))
c(raises_error(degree(g, 0:1)), raises_error(delete_vertices(g, 0)), raises_error(delete_edges(g, -1)), raises_error(ends(g, 0)))
c(raises_error(make_ring(2.5)), raises_error(make_lattice(c(2, 2.5))), raises_error(add_vertices(g, 1.5)), raises_error(cliques(g, min = 2.5)))
c(raises_error(set_vertex_attr(g, "f", value = sum)), raises_error(set_edge_attr(g, "w", index = NULL, value = 1:3)), raises_error(make_graph(list(1, 2))))
c(raises_error(conComp(UG(~a * b), method = 3)), raises_error(triangulate(ug(~a:b + b:c + c:d + d:a), check = NA)), raises_error(names2pairs(c("a", "b", NA))))
raises_error(graph_from_data_frame(data.frame(from = "a", to = "b"), vertices = character(0)))

V(g)[c(0, 2)]
E(g)[-1]
degree(make_star(3), mode = "IN")
make_full_bipartite_graph(2, 2, directed = TRUE)
make_full_bipartite_graph(1, 2, directed = TRUE, mode = "in")
ecount(disjoint_union(NULL, g))
names(bfs(g, 1))
dfs(g, 1, mode = "total")$neimode
names(page_rank(g))
set_vertex_attr(make_ring(3), "name", value = c(1, 10, 100))
set_edge_attr(g, "kind", value = factor(1:4))
powerset(c(a = 1, b = 2))[[3]]
