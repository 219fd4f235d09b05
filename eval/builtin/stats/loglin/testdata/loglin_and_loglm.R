library(MASS)
loglin(HairEyeColor, list(1:2, 2:3, c(1, 3)), param = TRUE)
loglin(unname(unclass(UCBAdmissions)), list(1:2, 3), print = FALSE)
loglin(UCBAdmissions, list(1, 2, 3), start = c(0, rep(1, 23)), print = FALSE)$pearson
loglin(UCBAdmissions, list())$df

m <- loglm(~ 1 + 2 * 3, UCBAdmissions)
anova(loglm(~ 1 * 2 * 3, UCBAdmissions), m, loglm(~ (1 + 2 + 3)^2, UCBAdmissions))
update(m, ~ . + 1:3)
extractAIC(m)
round(residuals(m)[, , "A"], 3)
summary(loglm(~ Hair + Eye, margin.table(HairEyeColor, 1:2)))

# Rows with the same levels get separate cells, and a missing row is a structural zero.
counts <- as.data.frame(UCBAdmissions)
loglm(Freq ~ .^2, counts)
loglm(Freq ~ Admit + Gender, counts)
loglm(Freq ~ Admit + Gender + Dept, counts[-1, ])
loglm(Freq ~ Admit + Gender, counts, subset = Dept == "A")
