# A bidirected edge to a grandparent is not ancestral, but the model is identified.
library(ggm)
data(marks)
g <- makeMG(dg = DAG(vectors ~ mechanics, algebra ~ vectors, analysis ~ algebra), bg = UG(~ mechanics * algebra))
isAG(g)
fit <- fitAncestralGraph(g, cov(marks[, rownames(g)]), n = 88)
round(c(fit$dev, fit$df), 3)
round(fit$Bhat, 3)
