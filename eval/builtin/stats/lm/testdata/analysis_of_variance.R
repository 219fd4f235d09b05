# aov, and several responses at once
fit <- aov(breaks ~ wool * tension, warpbreaks)
fit
summary(fit)
summary(fit)[[1]][["Pr(>F)"]]
summary(aov(cbind(mpg, hp) ~ wt + factor(am), mtcars))
multivariate_fit <- lm(cbind(mpg, hp) ~ wt, mtcars)
multivariate_fit
predict(multivariate_fit, data.frame(wt = 2:3))
sigma(multivariate_fit)
summary(multivariate_fit)
vcov(multivariate_fit)
