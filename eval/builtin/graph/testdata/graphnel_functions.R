# The function names of the graph and RBGL packages.
g <- new("graphNEL", nodes = c("a", "b", "c"), edgeL = list(a = list(edges = 2:3), b = "c"), edgemode = "directed")
g
edgeNames(g)
inEdges("c", g)
nodes(g) <- c("x", "y", "z")
edges(g, "x")
g <- addEdge("z", "w", addNode("w", g))
c(numNodes(g), numEdges(g))
moralize(g)
as(removeNode("y", g), "matrix")
as(g, "igraph")
as(UG(~ a * b + b * c), "graphNEL")
