# Attached after gRbase, igraph masks the names that they share, and union of base R.
suppressMessages({ library(gRbase); library(igraph) })
sapply(list(union, is_dag, topo_sort, edges), function(f) environmentName(environment(f)))
union(1:2, 2:3)
ecount(union(ug(~a:b), ug(~b:c)))
is_dag(dag(~b:a))
class(topo_sort(dag(~c:b + b:a)))
as_ids(topo_sort(dag(~c:b + b:a), "in"))
as_ids(E(ug(~a:b + c) + edges("a", "c", "b", "c")))
