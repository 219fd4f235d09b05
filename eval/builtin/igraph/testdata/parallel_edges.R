suppressMessages(library(igraph))
ends <- c(1, 1, 1, 2, 2, 2, 2, 2, 2, 1, 1, 2, 3, 1)
for (directed in c(FALSE, TRUE)) for (loops in c("twice", "once", "ignore")) for (multiple in c(TRUE, FALSE)) {
  adjacency <- as_adj_list(make_graph(ends, 3, directed), loops = loops, multiple = multiple)
  cat(directed, loops, multiple, sapply(adjacency, function(v) paste(as.integer(v), collapse = "")), "\n")
}
edge_betweenness(make_graph(ends, 3, FALSE))
# Each mutual pair of directed edges becomes one undirected edge.
g <- make_graph(c(1, 2, 2, 1, 1, 2, 2, 1, 1, 2, 3, 3, 2, 3, 3, 1, 1, 3))
E(g)$weight <- c(1, 2, 1, 2, 1, 5, 6, 7, 8)
as_data_frame(as_undirected(g, "mutual"))
