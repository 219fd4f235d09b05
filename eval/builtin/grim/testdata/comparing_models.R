# The deviances and df are loglin's.
small <- dmod(~ Hair:Eye + Sex, HairEyeColor)
large <- update(small, ~ . + Hair:Sex)
anova(small, large)
anova(large)
anova(large, dmod(~ Hair:Eye + Eye:Sex, HairEyeColor))
AIC(small, large)
modelProperties(large)
formula(update(large, list(add.term = ~ Eye:Sex)))
formula(update(large, list(add.edge = ~ Eye:Sex)))
formula(dmod(Freq ~ ., as.data.frame(UCBAdmissions)))
effloglin(HairEyeColor, terms(large), print = FALSE)[c("nparm", "df")]
identical(terms(stepwise(large, criterion = "bic")), terms(stepwise(large, k = log(592))))
