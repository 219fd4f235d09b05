# Cross-validation holds out the same cases as bnlearn for the same seed.
suppressMessages(library(bnlearn))
net <- model2network("[A][C][F][B|A][D|A:C][E|B:F]")
set.seed(1)
(cv <- bn.cv(learning.test, net, k = 3))
head(cv[[2]]$test)
cv[[2]]$loss
set.seed(2)
bn.cv(learning.test, "hc", k = 2, runs = 3, fit = "bayes", fit.args = list(iss = 10), algorithm.args = list(score = "aic"))
folds <- list(1:2500, 2501:5000)
bn.cv(learning.test, net, "pred", loss.args = list(target = "B"), method = "custom-folds", folds = folds)
bn.cv(learning.test, naive.bayes(learning.test, "A"), method = "custom-folds", folds = folds)
set.seed(3)
bn.cv(gaussian.test, "hc", "cor", loss.args = list(target = "F"), method = "hold-out", k = 2, m = 100)
for (measure in c("logl", "cor", "mse")) {
  set.seed(4)
  print(loss(bn.cv(gaussian.test, "tabu", measure, loss.args = if (measure != "logl") list(target = "F") else list(), k = 3)))
}
raises_error <- function(code) inherits(try(code, silent = TRUE), "try-error")
raises_error(bn.cv(learning.test, net, "pred"))
raises_error(bn.cv(learning.test, net, "mse", loss.args = list(target = "B")))
raises_error(bn.cv(learning.test, net, k = 1))
raises_error(bn.cv(learning.test, net, method = "custom-folds", folds = list(1:10, 5:5000)))
