# The expected output is not recorded from R. The queries are checked against dagitty's, and by the graphs' structure.
library(ggdag)
report <- function(expr) cat(tryCatch(expr, condition = conditionMessage), "\n")
list_nodes <- function(tidy, column) {
  data <- as.data.frame(tidy)
  lapply(split(data$name, data[[column]]), unique)
}

g <- dagify(y ~ x + a + b, x ~ a + b, a ~~ b, exposure = "x", outcome = "y", labels = c(x = "Dose"),
            coords = data.frame(name = c("x", "y", "a", "b"), x = c(0, 2, 1, 1), y = c(0, 0, 1, -1)))
g
tidy_dagitty(g)
stopifnot(identical(coords2list(coords2df(coordinates(g))), coordinates(g)))
dagify(`a -> b` + c ~ `x"}`)

# dag takes the syntax of both packages.
dag("{x m} -> y", "x -> m")
class(dag(~a + b:a))
dag(~a + b:a, result = "matrix")

node_status(confounder_triangle())
confounder_triangle(x_y_associated = TRUE) %>% dag_paths()
dag_paths(m_bias(), adjust_for = "m", paths_only = TRUE)
stopifnot(length(unique(dag_paths(g)$data$set)) == sum(paths(g)$open))
unique(dag_paths(m_bias())$data$set)
report(dag_paths(g, limit = 1))

unique(dag_adjustment_sets(butterfly_bias())$data$set)
unique(dag_adjustment_sets(m_bias())$data$set)
unique(dag_adjustment_sets(mediation_triangle(x_y_associated = TRUE), effect = "direct")$data$set)
report(dag_adjustment_sets(dagify(y ~ x, x ~~ y), "x", "y"))
control_for(collider_triangle(), "m")
str(list_nodes(node_dseparated(m_bias()), "d_relationship"))
str(list_nodes(node_dseparated(m_bias(), controlling_for = "m"), "d_relationship"))
str(list_nodes(node_collider(m_bias()), "colliders"))
str(list_nodes(node_parents(m_bias(), "m"), "parent"))
str(list_nodes(node_children(m_bias(), "a"), "children"))
str(list_nodes(node_ancestors(mediation_triangle(), "y"), "ancestor"))
str(list_nodes(node_descendants(mediation_triangle(), "x"), "descendant"))
unique(node_instrumental(dagify(y ~ x + z, x ~ i, i ~ z, x ~~ y), "x", "y")$data$instrumental_name)
edges <- subset(as.data.frame(node_equivalent_dags(mediation_triangle())), !is.na(to))
sort(unname(sapply(split(paste(edges$name, edges$direction, edges$to), edges$dag), paste, collapse = "; ")))

report(dagify("y ~ x"))
report(dagify(y ~ log(x)))
report(dagify(y ~ x, exposure = "w"))
report(ggdag(m_bias(), use_labels = "label"))
report(ggdag(g) + 1)
report(ggdag(g) + geom_point())
report(ggdag_adjust(g))
