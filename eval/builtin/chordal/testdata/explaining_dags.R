# Every spelling of d-separation gives the same witness.
D <- DAG(wet ~ rain + hose, slip ~ wet)
net <- model2network("[rain][hose][wet|rain:hose][slip|wet]")
g <- dagitty("dag { rain -> wet <- hose; wet -> slip }")
explain(dSep(D, "rain", "hose", "slip"))$witness
explain(dsep(net, "rain", "hose", "slip"))$witness
explain(pcalg::dsep("rain", "hose", "slip", D))$witness
explain(pcalg::dsep(net, "rain", "hose", "slip"))$witness
explain(dseparated(g, "rain", "hose", "slip"))$witness
explain(dconnected(g, "rain", "hose", "slip"))$witness
explain(holds("rain _||_ hose | slip", D))$witness
explain(dseparated(g, "rain", "slip", "wet"))$witness
explain(dconnected(g, "rain", list(), "wet"))
explain(dconnected(g, "rain", "rain"))
explain(dseparated("dag { a -> b <-> c -> d; a -> e -> d }", "a", "d", "e"))
explain(dsep(cpdag(model2network("[a][b|a][c|b]")), "a", "c"))

# Moral graphs
explain(moralize(D))$witness
explain(moralize(g))$witness
explain(dagitty::moralize("dag { a -> b <-> c <- d }"))
invisible(capture.output(e <- explain(moral(net))))
e$witness
explain(moralize(DAG(b ~ a)))

# Markov equivalence
explain(equivalenceClass("dag { a -> c <- b; c -> d; a -> d; e -> a }"))
explain(essentialGraph(DAG(b ~ a, c ~ b)))
invisible(capture.output(e <- explain(cpdag(net)), f <- explain(dag2cpdag(D))))
list(e$witness, f$witness)
explain(MarkEqMag(DAG(b ~ a, c ~ b), DAG(a ~ b, c ~ b)))
explain(MarkEqRcg(DAG(b ~ a + c), DAG(b ~ a, c ~ b)))$witness
explain(MarkEqMag(DAG(b ~ a, c ~ b), DAG(b ~ a, c ~ a + b)))
explain(MarkEqMag(DAG(b ~ a), DAG(b ~ a, c ~ b)))
# These differ only in the collider b of the discriminating path x, q, b, y.
explain(MarkEqMag(makeMG(dg = DAG(q ~ x, y ~ q), bg = UG(~q*b + b*y)), makeMG(dg = DAG(q ~ x, y ~ q + b), bg = UG(~q*b))))
