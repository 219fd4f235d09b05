# goal: 20
source("common.R")
library(dagitty)
dags <- lapply(c(50, 100, 200), function(p) dagitty(dag_text(p, p)))
timed(lapply(dags, impliedConditionalIndependencies, max.results = 3000), function(lists) sum(lengths(lists)))
