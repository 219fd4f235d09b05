# graph and RBGL mask gRbase and igraph. The expected values follow their help pages.
suppressMessages({ library(gRbase); library(igraph); library(RBGL) })
g <- ug(~a:b:c + c:d, result = "graphNEL")
sapply(list(nodes, degree, union, separates), function(f) environmentName(environment(f)))
nodes(subGraph(snodes = c("a", "b"), graph = g))
edges(g, which = "d")
adj(dag(~b:a + c:b, result = "graphNEL"), index = "b")
length(connComp(removeEdge(from = "c", to = "d", graph = g)))
numEdges(addEdge(v1 = "a", v2 = "d", object = g))
degree(g, Nodes = "c")
degree(dag(~c:a:b), mode = "in")[["c"]]
union(1:2, 2:3)
c(numEdges(union(g, complement(g))), numEdges(intersection(g, complement(g))))
c(separates(a = "a", b = "d", S1 = "c", g = g), is.triangulated(g = g), isConnected(object = g))
invisible(capture.output(path <- explain(separates("a", "d", "b", g))$witness)); path
invisible(capture.output(answer <- explain(is.triangulated(g))$answer)); answer
lengths(maxClique(g = g)$maxCliques)
transitivity(g = g)
edgeWeights(addNode("e", g, list(c(a = 2, d = 3))), c("a", "e"))
edgeWeights(g, "d", default = 5)
edgeL(g, "d")$d$edges
edgeNames(dag(~b:a), "distinct")
