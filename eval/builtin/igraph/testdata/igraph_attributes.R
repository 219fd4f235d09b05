# Vertex and edge sequences, and their attributes.
library(igraph)
g <- graph.formula(a -- b:c, c -- b:d, e -- a:d)
g
summary(g)
V(g)$label <- toupper(V(g)$name)
V(g)$color <- "white"
V(g)[1:2]$color <- "green"
V(g)[name == "e"]$color <- "red"
V(g)[3]$size <- 20
V(g)$label[2] <- "Bee"
V(g)$color
V(g)$size
E(g)$weight <- seq_len(ecount(g))
E(g)[weight > 4]$lty <- 2
E(g, path = c("a", "b", "c"))$color <- "blue"
E(g)["a" %--% "e"]$width <- 3
g$layout <- matrix(1:10, 5)
g
as_data_frame(g, "both")
V(g)[.nei("a")]
V(g)[degree(g) == 3 & color != "green"]
E(g)[.inc("d")]
E(g)[[1:2]]
cutoff <- 2
select_by_weight <- function(g, limit) E(g)[weight > limit + cutoff]
select_by_weight(g, 2)
for (v in V(g)) cat(v, neighbors(g, v)$name, "\n")
sapply(V(g), function(v) degree(g, v))
vertex_attr(g, "label", c("a", "e"))
g <- set.vertex.attribute(g, "shape", index = 2, value = "square")
V(g)$shape
edge_attr_names(delete_edge_attr(g, "lty"))
V(g)["c"]$label
names(V(g))
as.numeric(V(g)[c("d", "b")])
as_ids(E(g)[1:2])
V(g)$name %in% names(neighbors(g, "a"))
setdiff(V(g), neighbors(g, "a"))
union(V(g)[1:2], V(g)[2:3])
length(E(g))
h <- graph.empty(n = 4, directed = FALSE)
V(h)$name <- V(h)$label <- letters[1:4]
h <- add.edges(h, c(1, 2, 1, 3))
h["c", "d"] <- TRUE
h
h[]
get.edgelist(h)
h %>% add_vertices(1, name = "z") %>% add_edges(c("z", "a"), color = "red")
h + vertices("x", "y") + edge("x", "y") - "a"
h + edges(c("a", "b", "b", "d"))
