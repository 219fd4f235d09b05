# Local tests of a correct and an incorrect model.
library(dagitty)
set.seed(11)
n <- 300
a <- rnorm(n); b <- 0.6 * a + rnorm(n); c <- 0.5 * b + rnorm(n); e <- 0.4 * a + 0.4 * c + rnorm(n)
d <- data.frame(a, b, c, e)
g <- dagitty("dag { a -> b -> c -> e }")
r <- localTests(g, d)
r[, 1:2]; names(r); class(r)
p.adjust(r$p.value, "holm")
localTests(g, sample.cov = cov(d), sample.nobs = n)[, 1:2]
localTests(g, d, max.conditioning.variables = 1, conf.level = 0.9)[0, ]
localTests(g, d, tol = 0.1)[, 1:2]
localTests(data = d, tests = list(list(X = "a", Y = "e", Z = c("b", "c"))), type = "cis")[, 1:2]
ciTest("a", "c", "b", d)[, 1:2]
k <- as.data.frame(lapply(d, function(x) as.integer(x > 0)))
localTests(g, k, type = "cis.chisq")
localTests(g, d, type = "cis.pillai")
set.seed(2)
localTests(g, d, type = "cis", R = 30)
f <- dagitty("dag { u [latent] u -> {a b c e} }")
localTests(f, d, type = "tetrads")
