# Every family and link, with profile intervals
for (family in list(Gamma(), Gamma("log"), inverse.gaussian(), gaussian(log), quasi(power(1/3), "mu"), MASS::negative.binomial(4))) {
  fit <- glm(round(mpg) ~ wt, family, mtcars)
  print(coef(summary(fit)), digits = 5)
  print(logLik(fit))
  print(confint(fit, "wt"))
}
for (link in c("logit", "probit", "cloglog", "cauchit")) {
  fit <- glm(vs ~ mpg, binomial(link), mtcars)
  print(c(coef(fit), iterations = fit$iter, predict(fit, data.frame(mpg = 20), type = "response")))
}
custom_link <- make.link("logit")
custom_link$linkinv <- function(eta) 1 / (1 + exp(-eta))
coef(glm(vs ~ mpg, binomial(custom_link), mtcars))
custom_family <- quasipoisson()
custom_family$variance <- function(mu) 2 * mu
summary(glm(breaks ~ wool, custom_family, warpbreaks))$dispersion
binomial()$dev.resids(c(0, 1), c(0.2, 0.4), 1)
glm(breaks ~ tension, poisson, warpbreaks, control = list(trace = TRUE))$iter
glm(breaks ~ tension, poisson, warpbreaks, start = c(3, 0, 0), maxit = 2)$converged
summary(glm(carb ~ 0, poisson, mtcars))
