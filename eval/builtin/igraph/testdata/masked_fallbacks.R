# igraph's functions also accept the arguments of the gRbase functions that they mask, which R rejects.
suppressMessages({ library(gRbase); library(igraph) })
edges(ug(~a:b))
edges(ug(~a:b, result = "matrix"))$a
topo_sort(dag(~c:b + b:a, result = "matrix"))
topo_sort(dag(~b:a), index = TRUE)
is_dag(dag(~b:a, result = "matrix"))
