suppressMessages(library(igraph))
g <- make_graph(c(1, 2, 1, 3, 2, 4, 3, 4, 5, 6, 5, 1), 7, TRUE)
V(g)$name <- letters[1:7]
print_search <- function(search) for (field in names(search)) cat(field, ":", unclass(search[[field]]), "\n")
for (mode in c("out", "all")) for (include_unreachable in c(TRUE, FALSE))
  print_search(bfs(g, 1, mode, unreachable = include_unreachable, rank = TRUE, parent = TRUE, pred = TRUE, succ = TRUE, dist = TRUE))
print_search(dfs(g, "a", unreachable = FALSE, order.out = TRUE, parent = TRUE, dist = TRUE))
print_search(dfs(g, "d", "in", order = FALSE, order.out = TRUE))
bfs(g, "e", unreachable = FALSE, dist = TRUE)$dist
edge_betweenness(g)
edge_betweenness(g, c(2, 6), directed = FALSE, weights = c(1, 2, 2, 1, 1, 3))
