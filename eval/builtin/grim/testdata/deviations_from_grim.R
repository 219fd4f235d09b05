# Answers that differ from gRim's, each checked by an independent computation.
library(gRim)
data(lizard)
data(reinis)

# A model whose graph is chordal need not be graphical.
m <- dmod(~ .^2, lizard)
m
exact <- loglin(lizard, combn(3, 2, simplify = FALSE), eps = 1e-12, iter = 100, fit = TRUE, print = FALSE)
c(df.residual(m) == exact$df, all.equal(deviance(m), exact$lrt), all.equal(fitted(m), exact$fit))
round(fitted(m)[1], 5)
df.residual(dmod(~ .^2, reinis))
c(isGraphical(m), isDecomposable(m))
testdelete(m, ~ diam:height, details = 0)

# 28 cells are fitted above zero, and 18 parameters can be estimated.
m <- dmod(~ Class:Age + Class:Sex:Survived, Titanic)
m$fitinfo$dimension[c("mod.dim.adj", "df.adj")]
round(m$fitinfo$pearson, 3) == round(sum(residuals(m, "pearson")^2), 3)
dmod(~ Class:Age + Age:Sex + Sex:Survived + Survived:Class, Titanic)$fitinfo$dimension[c("mod.dim.adj", "df.adj")]

ciTest(reinis, ~ smoke + phys + mental + family)$slice$n
set.seed(1)
ciTest(lizard, method = "smc")$method

# The standard generics have methods.
m <- dmod(~ smoke:phys + phys:mental, reinis)
logLik(m)
all.equal(c(AIC(m), BIC(m), extractAIC(m)[2]), with(m$fitinfo, c(aic, bic, aic)))
c(nobs(m), df.residual(m), round(deviance(m), 3))
summary(m)
compareModels(m, dmod(~ smoke:phys:mental, reinis))
all.equal(deviance(dmod(ug(~ smoke:phys + phys:mental), reinis)), deviance(m))

# A Freq column is counts.
counts <- as.data.frame(HairEyeColor)
round(c(deviance(dmod(~ Hair + Eye, counts)), ciTest(counts, ~ Hair + Eye)$statistic), 2)

formula(stepwise(dmod(~ .^., lizard), direction = "both"))

# Unknown names are errors.
print_message <- function(code) writeLines(tryCatch(code, error = conditionMessage))
print_message(stepwise(m, direction = "forward", fixout = list(c("smoke", "family"))))
print_message(update(m, list(add.edge = ~ smoke:family)))
print_message(dmod(~ .^., reinis, marginal = c("smoke", "zz", "phys")))
