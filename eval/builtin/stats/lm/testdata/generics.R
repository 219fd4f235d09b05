# Accessor generics, and selection for a class that a script defines
fit <- glm(breaks ~ tension, poisson, warpbreaks)
vcov(summary(fit))
vcov(summary(lm(mpg ~ wt + I(2 * wt), mtcars)))
head(weights(fit, "working"), 2)
model.matrix(lm(breaks ~ tension, warpbreaks), data = warpbreaks[c(1, 54), ])
labels(c(a = 1, 2))
labels(matrix(1:4, 2, dimnames = list(c("a", ""), NULL)))
contr.sum(3, contrasts = FALSE)
fit_custom <- function(formula, data) {
  linear_fit <- lm(formula, data)
  structure(list(call = match.call(), terms = terms(linear_fit), aic = extractAIC(linear_fit), nobs = nrow(data)), class = "custom")
}
extractAIC.custom <- function(fit, ...) fit$aic
custom_fit <- fit_custom(mpg ~ wt + drat, mtcars)
nobs(custom_fit)
drop1(custom_fit, test = "Chisq")
step(custom_fit, ~ . + hp, trace = 0)$call
# A step that produces invalid means is halved
step_halved_fit <- suppressWarnings(glm(c(0, 0, 1, 2, 6, 9) ~ seq(6), poisson("identity"), start = c(1, 1)))
step_halved_fit$boundary
round(coef(step_halved_fit), 4)
