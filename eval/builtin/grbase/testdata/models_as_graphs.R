# A model stands for its graph wherever a graph is needed.
m <- dmod(~ Hair:Eye + Hair:Sex, HairEyeColor)
as(m, "matrix")
as(m, "graphNEL")
nodes(m)
str(edgeList(m))
rip(m)
nodes(ugList(m))

# Rgraphviz's rendering attributes become the graph's attributes.
g <- dag(~c:a:b)
nodeRenderInfo(g) <- list(fill = c(a = "gold"), label = c(b = "B"))
edgeRenderInfo(g) <- list(col = c("b~c" = "red"), lwd = 2, lty = c("a~c" = "dashed"))
vertex_attr(g)
edge_attr(g)
graph_layout <- agopen(ug(~a:b:c), name = "triangle", layoutType = "neato")
reduced_layout <- graph_layout
AgEdge(reduced_layout) <- AgEdge(reduced_layout)[-1]
as_edgelist(reduced_layout)
identical(reduced_layout$layout, graph_layout$layout)

path <- ug(~a:b + b:c, result = "graphNEL")
edgeMatrix(path)
leaves(path)
acc(path, "a")
edgeL(path)$b
V(path)$size <- 10
E(path)$color <- c("red", "blue")
ring <- make_ring(4)
V(ring)$color <- c("red", "blue")
V(ring)$color

# Operations on a graphNEL follow package graph.
intersection(path, ug(~a:b + c, result = "graphNEL"))
path@nodes
edgeWeights(path)$b
degree(dag(~b:a, result = "graphNEL"))
vpar(path, forceCheck = FALSE)$b
