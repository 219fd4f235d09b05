library(dagitty)
g <- dagitty('dag { Gene -> LDL -> Heart; Diet [latent]; LDL <- Diet -> Heart
  Gene <- Ancestry -> Heart; Statin -> LDL; LDL [exposure] Heart [outcome] }')
iv <- instrumentalVariables(g)
iv
iv[[1]]$I
instrumentalVariables("dag { z -> x -> m -> y; x <-> y }", "x", "y")
instrumentalVariables("dag { z -> x -> y; z -> y; x <-> y }", "x", "y")
toMAG(g)
canonicalize("dag { a <-> b -> c }")
moralize(g)
ancestorGraph(g, "LDL")
adjustmentSets("mag { i -> x -> y; x <- z -> y }", "x", "y")
adjustmentSets("pag { i @-> x -> y; z @-> x; z -> y }", "x", "y")
adjustmentSets("pdag { x[e] y[o] a -- {i z b}; {a z i} -> x -> y <- {z b} }")
orientPDAG("pdag { a -> b -- c -- d }")
cat(convert("dag { f [latent] f -> {a b}; a <-> b; z -> f }", "lavaan"))
