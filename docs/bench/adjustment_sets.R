# goal: 20
source("common.R")
library(dagitty)
sizes <- c(50, 100, 200)
dags <- lapply(sizes, function(p) dagitty(dag_text(p, 10)))
list_sets <- function(g, p) {
  lapply(1:5, function(lag) adjustmentSets(g, paste0("v", p - lag), paste0("v", p), max.results = 200))
}
timed(Map(list_sets, dags, sizes), function(sets) sum(lengths(unlist(sets, recursive = FALSE))))
