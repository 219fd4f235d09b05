# Each row is checked against the model that it stands for.
m <- dmod(~ Hair:Eye + Hair:Sex, HairEyeColor)
drop1(m, test = "Chisq")
add1(m)
reduced_model <- update(m, list(drop.edge = ~ Hair:Sex))
all.equal(unlist(drop1(m, k = log(592))["Hair:Sex", -1]), c(Deviance = deviance(reduced_model), AIC = BIC(reduced_model)))

exams <- cmod(~ mechanics:vectors + vectors:algebra + algebra:analysis, mathmark)
additions <- add1(exams, ~ mechanics:algebra:analysis, test = "LRT")
rownames(additions)
all.equal(additions$AIC[3], AIC(update(exams, list(add.edge = ~ mechanics:analysis))))
tryCatch(drop1(exams, ~ mechanics:algebra), error = conditionMessage)
rownames(drop1(mmod(~ Species:Petal.Width + Sepal.Width, iris)))
