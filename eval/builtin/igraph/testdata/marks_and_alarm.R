# The marks and alarm graphs, queried with gRbase, igraph and ggm together.
library(igraph); library(ggm); library(gRbase)
uG <- ug(~ me:ve + me:al + ve:al + al:an + al:st + an:st)
marks <- as(uG, "matrix")
marks
mcs(uG)
rip(uG)$nodes
rip(uG, root="st")$nodes
sapply(nodes(uG), function(v) length(adj(uG, v)[[1]]))
Filter(function(p) separates(p[1], p[2], "al", uG), combn(setdiff(nodes(uG),"al"), 2, simplify=FALSE))
uG2 <- removeEdge("me","al",addEdge("me","st",uG))
is.triangulated(uG2)
edgeList(triangulate(uG2), matrix=TRUE)
isDecomposable(~me:ve:al+al:an:st)
is_tug(uG2)
dG <- dag(~ burglary + quake + alarm|burglary:quake + john|alarm + mary|alarm + radio|quake)
dG
topo_sort(dG)
vpar(dG)
A <- as(dG,"matrix")
A
for (s in list(NULL,"alarm","john")) print(dSep(A,"burglary","radio",s))
moralize(ancestralGraph(c("john","radio"),dG))
basiSet(A)[1:3]
essentialGraph(A)
as(inducedConGraph(A, sel=c("john","mary","radio"))/10, "igraph")
degree(dG, mode="out")
V(dG)[degree(dG, mode="in")==0]
E(dG)[.to("alarm")]
ends(dG, E(dG)[.from("quake")])
as_undirected(dG)
reverse_edges(dG, 1)
delete_vertices(dG, c("john","mary"))
induced_subgraph(dG, c("quake","radio","alarm"))
dG - E(dG)[1]
dG + edge("john","mary")
is_dag(dG + edge("john","quake"))
ego(dG, 2, "john", mode="in", mindist=1)
el <- matrix(c("x","y","y","z","z","w"), ncol=2, byrow=TRUE)
g <- graph_from_edgelist(el, directed=FALSE)
g
V(g)$color <- ifelse(degree(g) > 1, "red", "blue")
V(g)$color
E(g)$label <- round(c(.123,.456,.789),2)
as_data_frame(g)
g[c("x","y"), c("y","z")]
vertex_attr(g)
eccentricity(g)
is_tree(g)
disjoint_union(g, graph_from_literal(p-q))
permute(g, c(4,3,2,1))
subgraph_from_edges(g, 1:2)
make_ego_graph(g, 1, "y")[[1]]
graph_from_literal(A:B:C -- A:B:C)
graph_from_literal(1-2, 2-3, "long name"-1)
graph_from_literal(A, B)
make_full_graph(3, loops=TRUE)
make_lattice(c(3,3), periodic=TRUE)
make_star(3, "mutual")
min_separators(make_ring(4))[[1]] |> length()
count_triangles(uG)
transitivity(uG, "average")
betweenness(make_graph("Krackhardt_Kite"))
betweenness(dG, normalized=TRUE)
round(closeness(uG, normalized=TRUE),3)
degree_distribution(uG, cumulative=TRUE)
