# Two edges join b and c, and only the bidirected one makes b a collider.
bow <- makeMG(dg = DAG(b ~ a, c ~ b), bg = UG(~ b * c))
explain(msep(bow, "a", "c", "b"))
# An essential graph implies the independences of its DAG, though a -> b - c <- d has no collider.
D <- DAG(b ~ a + d, c ~ a + d + b)
identical(independencies(essentialGraph(D), "global"), independencies(D, "global"))
explain(holds("a _||_ d", essentialGraph(D)))
explain(holds("a _||_ d | c", essentialGraph(D)))
# Statements with non-syntactic names can be parsed again.
g <- ug(c("a, b", "x|y"), c("x|y", "(z)"))
(statements <- independencies(g))
holds(statements, g)
