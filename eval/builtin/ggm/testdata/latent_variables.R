# compare: numeric=1e-4
library(ggm)
data(mathmark, package = "gRbase")
mixed <- makeMG(dg = DAG(algebra ~ vectors + mechanics, statistics ~ algebra), ug = UG(~vectors*mechanics), bg = UG(~statistics*analysis))
fitAncestralGraph(mixed, cov(mathmark), 88)[c("Shat", "Bhat", "Ohat", "dev", "df")]
sur_graph <- makeMG(dg = DAG(vectors ~ mechanics, analysis ~ statistics), bg = UG(~vectors*analysis))
fitAncestralGraph(sur_graph, cov(mathmark), 88)[c("Shat", "dev", "df")]

ability <- DAG(mechanics ~ z, vectors ~ z, algebra ~ z, analysis ~ z + statistics, z ~ statistics)
for (norm in 1:2) {
  invisible(capture.output(fit <- fitDagLatent(ability, cov(mathmark), 88, "z", norm = norm, seed = 1, tol = 1e-12)))
  print(abs(fit$Ahat))
  print(fit[c("Dhat", "dev", "df")])
}
