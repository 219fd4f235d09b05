# Awkward measurements get the right value, or an error that names the cause.
why <- function(attempt) cat(tryCatch({ attempt; "no error" }, error = conditionMessage), "\n")
set.seed(1)
g <- as.data.frame(matrix(rnorm(80), 20))
g$V2 <- g$V2 + g$V1
cycle <- ~ V1:V2 + V2:V3 + V3:V4 + V4:V1
A <- UG(~ V1 * V2 + V2 * V3 + V3 * V4 + V4 * V1)

# No answer depends on the units
for (units in list(1, 1e8, 1e-8, c(1e8, 1e-8, 1, 1))) {
  h <- sweep(g, 2, units, "*")
  S <- cov(h)
  cat(round(c(cmod(cycle, h)$fitinfo$dev, fitConGraph(A, S, 20)$dev, fitCovGraph(A, S, 20)$dev, fitDag(DAG(V1 ~ V2, V3 ~ V4), S, 20)$dev,
              ciTest(h, ~ V1 + V2 + V3)$statistic, cov2pcor(S)[1, 2], summary(lm(V1 ~ ., h))$r.squared), 4), "\n")
}

# Too few cases, and variables that repeat others
why(cmod(~ .^., g[1:3, ]))
why(ciTest(g[1:3, ], ~ V1 + V2 + V3 + V4))
why(cov2pcor(cov(g[1:3, ])))
why(cmod(~ .^., transform(g, V4 = V1 + V2)))
why(cmod(~ .^1, transform(g, V4 = 1)))
why(cmod(cycle, replace(g, cbind(1, 1), Inf)))
all.equal(cmod(cycle, replace(g, cbind(1, 1), NA))$fitinfo$dev, cmod(cycle, g[-1, ])$fitinfo$dev)

# Matrices that are no covariances
S <- cov(g)
why(fitConGraph(A, replace(S, 2, 0.1), 20))
why(glasso(replace(S, 2, 0.1), 0.1))
why(fitCovGraph(A, replace(S, c(2, 5), 5), 20))
why(fitConGraph(A, replace(S, 1, NA), 20))
why(fitConGraph(A, unname(S), 20))
why(fitConGraph(UG(~ V1 * Z), S, 20))
