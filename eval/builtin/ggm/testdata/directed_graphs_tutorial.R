# DAGs and chain graphs with gRbase, igraph and ggm.
library(igraph)
library(gRbase)
library(ggm)
d <- dag(~ a, ~ b * a, ~ c * a * b, ~ d * c * e, ~ e * a, ~ g * f)
d
nodes(d)
str(vpar(d))
vchi(d, getv = FALSE)$a
parents("d", d)
children("a", d)
ancestralSet(c("b", "e"), d)
ancestralGraph(c("b", "e"), d)
moralize(d)
topo_sort(d)
igraph::topo_sort(d)
A <- as(d, "matrix")
dSep(A, "c", "e", "a")
dSep(A, "c", "e", c("a", "d"))
essentialGraph(A)
as(essentialGraph(A), "igraph")
basiSet(DAG(y ~ x + z, z ~ u))
topOrder(A)
bd("c", A)
transClos(DAG(z ~ y, y ~ x))
chain <- matrix(c(0, 1, 1, 0, 1, 0, 0, 1, 1, 0, 0, 0, 1, 1, 1, 0), 4, dimnames = list(letters[1:4], letters[1:4]))
mixed <- as(chain, "igraph")
mixed
E(mixed)$arrow.mode <- c(2, 0)[1 + is.mutual(mixed)]
E(mixed)$arrow.mode
D <- DAG(y ~ x + z, z ~ u, w ~ y + u)
inducedRegGraph(D, sel = c("y", "w"), cond = c("x", "u"))
inducedDAG(D, order = c("w", "y", "x"))
for (type in c("LWF", "AMP", "MRG")) print(inducedChainGraph(D, cc = list(c("u", "x"), c("y", "z"), "w"), type = type))
M <- makeMG(dg = DAG(b ~ a, c ~ d), bg = UG(~ b * c), ug = UG(~ a * d))
M
unmakeMG(M)$bg
c(isAG(M), isADMG(M), isAcyclic(D))
allEdges(UG(~ a * b * c + c * d))
cmpGraph(UG(~ a * b + c))
conComp(UG(~ a * b + c))
edgematrix(DAG(y ~ x), inv = TRUE)
