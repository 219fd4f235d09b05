# Weights, offsets, excluded cases, aliasing and diagnostics
cars <- mtcars[1:14, ]
cars$wt[3] <- NA
fit <- lm(mpg ~ wt + factor(cyl), cars, weights = hp, offset = qsec / 10, na.action = na.exclude)
summary(fit, correlation = TRUE)
logLik(fit, REML = TRUE)
round(cbind(fitted(fit), hatvalues(fit), rstandard(fit), rstudent(fit), cooks.distance(fit), dffits(fit)), 4)
head(dfbetas(fit), 2)
head(residuals(fit, "partial"), 4)
predict(fit, cars[1:2, ], interval = "prediction", weights = ~ hp)
quadratic_fit <- lm(mpg ~ poly(wt, 2) + scale(hp), mtcars)
predict(quadratic_fit, data.frame(wt = c(2, NA), hp = 100), se.fit = TRUE)
aliased <- lm(mpg ~ wt + I(2 * wt) + hp, mtcars)
vcov(aliased)
confint(aliased, level = 0.9)
step(aliased, ~ . + am + qsec)$anova
collinear_fit <- lm(y ~ a + b, data.frame(y = c(1, 3, 2, 5, 4), a = 1:5, b = 2 * (1:5)))
predict(collinear_fit, data.frame(a = 1:2, b = c(2, 7)), rankdeficient = "NA")
anova(lm(mpg ~ 1, mtcars), quadratic_fit, test = "Chisq")
add1(quadratic_fit, ~ . + am, test = "F", scale = 6)
summary(lm(mpg ~ wt + hp, mtcars), correlation = TRUE, symbolic.cor = TRUE)
