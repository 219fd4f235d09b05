# Open and blocked paths, and d-separation.
library(dagitty)
g <- dagitty("dag { X -> R -> S -> T <- U <- V -> Y; T -> P; X -> W <- Y; R <- Q -> V }")
paths(g, "X", "Y")
as.data.frame(paths(g, "X", "Y", c("P", "W")))
paths(g, "Q", "P", directed = TRUE)$paths
paths(g, "X", "Y", limit = 2)
paths(g, "P", "X", directed = TRUE)
pairs <- combn(c("X", "S", "U", "Y"), 2)
apply(pairs, 2, function(p) dseparated(g, p[1], p[2], c("R", "V")))
dconnected(g, "X", "Y", "W")
dseparated(g, c("X", "R"), c("U", "Y"), "Q")
dseparated(g, "X", list(), "R")
dconnected(g, "X", list(), "R")
dconnected(g, "U")
dconnected(g, "Y", c(), c("P", "Q"))
p <- paths(dagitty("dag { a <-> b -> c; a -> c; a -> d <-> c }"), "a", "c")
p$paths[p$open]
