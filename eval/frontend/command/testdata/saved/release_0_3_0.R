# data/release_0_3_0.R wrote the workspace. The expected output is what release 0.3.0 printed.
load("data/release_0_3_0.RData")

# A saved built-in that no longer exists would load as a closure with this attribute.
length(builtins)
names(Filter(function(f) !is.null(attr(f, "chordal.builtin")), builtins))
builtins$sum(1:3)
builtins$sd(1:3)
builtins$head(letters, 2)
builtins$parents("b", graphs$directed)
builtins$parents(networks$structure, "D")
builtins$parents.bn(networks$structure, "D")
builtins$edges(graphs$undirected)
builtins$topo_sort(graphs$directed)
builtins$degree(graphs$undirected)
ecount(graphs$undirected + builtins$`igraph::edges`("a", "d"))

for (group in list(graphs, models, results, networks)) {
  for (name in names(group)) {
    cat("--", name, "\n")
    print(group[[name]])
  }
}

getCliques(adjacency)
separates("a", "d", "b", graphs$undirected)
nodes(graphs$nel)
dSep(graphs$ggm_directed, "a", "c", "b")
E(graphs$ring)$weight
sapply(models, function(model) round(deviance(model), 4))
formula(update(models$discrete, list(dedge = ~Eye:Sex)))
predict(models$lm, data.frame(speed = 10), interval = "prediction")
drop1(models$glm)
predict(models$power, data.frame(speed = 10), type = "response")
querygrain(networks$evidence, "a")
querygrain(networks$uncompiled, "b")
querygrain(networks$potentials, "Sex")
score(networks$scored, cases)
logLik(networks$discrete, cases)
predict(networks$classifier, cases[1:5, ])

closures$ecdf(2)
closures$approx(1.5)
closures$negated(NA)
closures$vectorized(1:2, 3:4)
closures$palette(3)
closures$family$linkinv(0)
closures$user(graphs$directed)
