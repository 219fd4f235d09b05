# Any text can name a node. gRbase splits such names at their colons and keeps their backquotes.
print_error <- function(expr) writeLines(tryCatch({ expr; "no error" }, error = conditionMessage))
g <- ug(~ `a b`:`c:d` + `c:d`:`NA` + `NA`:`x|y`)
nodes(g)
separates("a b", "x|y", "NA", g)
identical_graphs(g, ug(list2rhsFormula(get_cliques(g))))
as_ids(E(g)["NA|x|y"])
print_error(closure(NA_character_, g))
# A duplicated name selects no node.
duplicate_names <- set_vertex_attr(make_ring(3), "name", value = c("a", "a", "b"))
degree(duplicate_names, "b")
print_error(degree(duplicate_names, "a"))
print_error(separates("a", "b", NULL, duplicate_names))
print_error(union(duplicate_names, duplicate_names))
