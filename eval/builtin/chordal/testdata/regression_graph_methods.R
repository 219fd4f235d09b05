g <- makeMG(ug = UG(~ vectors*statistics), dg = DAG(algebra ~ vectors, analysis ~ statistics), bg = UG(~ algebra*analysis))
fit <- fitRegressionGraph(g, marks)
fit
summary(fit)
logLik(fit)
larger <- g
larger["statistics", "algebra"] <- 1
anova(fit, fitRegressionGraph(larger, marks))
anova(fit)
other <- makeMG(dg = DAG(algebra ~ statistics + analysis, analysis ~ vectors, statistics ~ vectors + analysis))
anova(fit, fitRegressionGraph(other, marks))

g <- makeMG(dg = DAG(systol ~ smoke, protein ~ phys), bg = UG(~ systol*protein), ug = UG(~ smoke*phys))
summary(fitRegressionGraph(g, reinis))
fit <- withCallingHandlers(fitRegressionGraph(DAG(Survived ~ Class + Age), Titanic), warning = function(w) {
  cat(conditionMessage(w), "\n")
  invokeRestart("muffleWarning")
})
round(coef(fit), 4)

g <- makeMG(ug = UG(~ u*v), dg = DAG(a ~ u, c ~ v), bg = UG(~ a*b + b*c))
for (property in c("pairwise", "local", "connected", "ordered")) print(independencies(g, property))
factorization(g)
factorization(100 * UG(~ a*b + b*c + c*d))
chain <- makeMG(ug = UG(~ b*c), dg = DAG(b ~ a, c ~ d))
independencies(chain, "local")
factorization(chain)

report <- function(expr) cat(tryCatch(expr, error = conditionMessage), "\n")
report(fitRegressionGraph(chain, marks))
report(fitRegressionGraph(makeMG(dg = DAG(c ~ a), bg = UG(~ a*b + b*c)), marks))
report(fitRegressionGraph(makeMG(dg = DAG(c ~ a, b ~ d), bg = UG(~ a*b + c*d)), marks))
report(fitRegressionGraph(DAG(algebra ~ vectors), cov(marks)))
report(fitRegressionGraph(DAG(algebra ~ vectors), marks, n = 88))
report(fitRegressionGraph(DAG(algebra ~ height), marks))
report(fitRegressionGraph(DAG(Sepal.Length ~ Species), iris))
report(anova(fitRegressionGraph(DAG(algebra ~ vectors), marks), fitRegressionGraph(DAG(algebra ~ vectors), marks[-1, ])))
