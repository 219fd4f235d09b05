# Selection of a log-linear model
cells <- as.data.frame(HairEyeColor)
independence <- glm(Freq ~ ., poisson, cells)
selected_model <- step(independence, list(lower = ~ Hair + Eye + Sex, upper = ~ Hair * Eye * Sex), test = "Chisq")
selected_model$call
xtabs(round(rstandard(selected_model, type = "pearson"), 2) ~ Hair + Eye + Sex, cells)
library(MASS)
saturated <- glm(Freq ~ Admit * Gender * Dept, poisson, UCBAdmissions)
stepAIC(saturated, k = log(4526), trace = FALSE)$anova[c("Step", "Df", "AIC")]
stepAIC(update(saturated, . ~ . - Admit:Gender:Dept), trace = FALSE)$anova
dropterm(selected_model, test = "Chisq", sorted = TRUE)
models <- list(mutual = ~ Admit + Gender + Dept, joint = ~ Admit + Gender * Dept, conditional = ~ (Admit + Gender) * Dept)
t(sapply(models, function(f) {
  fit <- update(saturated, f)
  c(G2 = deviance(fit), X2 = sum(residuals(fit, "pearson")^2), df = df.residual(fit), BIC = BIC(fit))
}))
titanic <- glm(Freq ~ Class * Sex * Age + Survived * (Class + Sex + Age), poisson, Titanic)
c(deviance(titanic), titanic$df.residual, titanic$iter)
dummy.coef(update(selected_model, . ~ Hair * Sex, contrasts = list(Hair = "contr.sum", Sex = "contr.sum")))
dummy.coef(lm(mpg ~ wt * factor(cyl) + I(hp > 100), mtcars))
