# Exact zeros, extreme scales, missing values and singular integrands
cor(1:6, c(1, 2, 4, 4, 2, 1)); cov(expand.grid(a = 1:3, b = c(0.1, 0.2, 0.7)))
cor(c(1, 2, 4) * 1e200, 1:3); cor(c(1, 2, 4) * 1e-200, 1:3)
det(matrix(c(NA, 0, 0, 1), 2)); svd(1:3)$v; isSymmetric(matrix(c(1, 1i, -1i, 1), 2))
summary(prcomp(USArrests, rank. = 2))
set.seed(1); kmeans(c(rep(1, 8), 2, 3), 2)$cluster
integrate(function(x) x^-0.9, 0, 1)$value; integrate(dbeta, 0, 1, 0.3, 0.3)$value
uniroot(function(x) x - 5, c(0, 1), extendInt = "yes")[c("root", "iter", "init.it")]
