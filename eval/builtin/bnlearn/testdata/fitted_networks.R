# Parameters, seeded samples and predictions of discrete and Gaussian networks.
library(bnlearn)
net <- model2network("[A][C][F][B|A][D|C:A][E|B:F]")
fit <- bn.fit(net, learning.test)
fit$A
fit$E
bn.fit(net, learning.test, method = "bayes", iss = 20)$B$prob
logLik(fit, learning.test); AIC(fit, learning.test); BIC(net, learning.test); nparams(fit)
set.seed(1)
rbn(fit, 8)
cpquery(fit, event = (B == "b"), evidence = (A == "a"))
cpquery(fit, event = (B == "b"), evidence = list(E = "a"), method = "lw")
cpquery(fit, (B == "b") & (C == "a"), TRUE, n = 25000)
table(cpdist(fit, nodes = c("B", "C"), evidence = (D == "a")))
predict(fit, "B", learning.test[1:9, ])
gRain::querygrain(as.grain(fit), "E")
modelstring(as.bn(as.grain(fit)))
custom.fit(model2network("[A][B|A]"), list(
  A = matrix(c(0.4, 0.6), ncol = 2, dimnames = list(NULL, c("x", "y"))),
  B = array(c(0.1, 0.9, 0.5, 0.5), c(2, 2), list(B = c("u", "v"), A = c("x", "y")))))
subsample <- gaussian.test[1:50, 1:3]
normal <- bn.fit(model2network("[A][B][C|A:B]"), subsample)
normal
logLik(normal, subsample)
head(residuals(normal$C))
rbn(normal, 3)
cpquery(normal, C > 8, A > 1)
cpquery(normal, A > 1, list(C = 8), method = "lw")
predict(normal, "C", subsample[1:3, ])
predict(normal, "A", subsample[1:3, ], method = "exact")
normal$C <- list(coef = c(1, 2, 3), sd = 2)
normal$C
