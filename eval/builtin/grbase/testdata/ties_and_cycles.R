library(ggm)
library(gRbase)
# A tie in the search goes to the node that root, and then the graph, has at that position.
g <- ug(~a:e + e:b + e:c + e:d + f, result = "matrix")[letters[1:6], letters[1:6]]
mcs(g)
mcs(g, root = c("f", "d"))
mcs(g, root = c("b", "a", "d"))
rip(g, root = "c")$nodes

wheel <- UG(~a*b*c + a*c*d + d*e + e*f + f*b)
fundCycles(wheel)
cycleMatrix(wheel)
cycleMatrix(UG(~a*b + b*c))
igraph::girth(igraph::make_graph("Petersen"))$girth
igraph::girth(igraph::make_tree(5))$girth
