# A workspace saved by release 0.1.0 must load completely in every later release.
# Never save data/workspace.RData again.
print(load("data/workspace.RData"))
getCliques(graph)
topoSort(directed)
update(discrete, list(add.edge = ~Hair:Eye))
logLik(gaussian)
coef(summary(logistic))
predict(logistic, data.frame(wt = 3), type = "response")
predict(linear, data.frame(speed = 10))
querygrain(setEvidence(network, "wet", "yes"), "rain")
terms(model)[[3]]
c(shifted(1), centre(1:3))
