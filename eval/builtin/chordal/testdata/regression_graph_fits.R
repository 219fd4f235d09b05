# Regression graph fits agree with the fits of their special cases, and satisfy their graphs' independences.
agree <- function(a, b, tol = 1e-6) isTRUE(all.equal(as.vector(a), as.vector(b), tolerance = tol))
S <- cov(marks)
nodes <- colnames(S)
compare <- function(g, expected) {
  fit <- fitRegressionGraph(g, S, n = 88)
  c(agree(fitted(fit)[nodes, nodes], expected$Shat), agree(deviance(fit), expected$dev), df.residual(fit) == expected$df)
}
cycle <- UG(~ mechanics*vectors + vectors*algebra + algebra*analysis + analysis*statistics + statistics*mechanics)
directed <- DAG(algebra ~ vectors + mechanics, analysis ~ algebra, statistics ~ algebra + analysis)
mixed <- makeMG(ug = UG(~ mechanics*vectors), dg = DAG(algebra ~ vectors, analysis ~ mechanics),
                bg = UG(~ algebra*analysis + analysis*statistics))
compare(cycle, fitConGraph(cycle, S, 88))
compare(100 * cycle, fitCovGraph(cycle, S, 88))
compare(directed, fitDag(directed, S, 88))
compare(mixed, fitAncestralGraph(mixed, S, 88))
fit <- fitRegressionGraph(directed, marks)
regression <- lm(statistics ~ algebra + analysis, marks)
slopes <- c("statistics ~ algebra", "statistics ~ analysis")
agree(coef(fit)[slopes], coef(regression)[-1])
agree(vcov(fit)[slopes, slopes], vcov(regression)[-1, -1] * 85 / 88)
agree(logLik(fitRegressionGraph(cycle, marks)), logLik(cmod(ug(~ mechanics*vectors + vectors*algebra +
  algebra*analysis + analysis*statistics + statistics*mechanics), marks)))

# reinis has an empty cell.
variables <- names(dimnames(reinis))
loglinear <- dmod(~ smoke:mental + mental:phys + phys:systol + systol:smoke + protein:smoke + family, reinis)
fit <- fitRegressionGraph(loglinear, reinis)
c(agree(aperm(fitted(fit), variables), aperm(fitted(loglinear), variables)), agree(logLik(fit), logLik(loglinear)),
  agree(deviance(fit), deviance(loglinear)), df.residual(fit) == df.residual(loglinear))
poisson <- glm(Freq ~ Hair*Eye + Hair*Sex, poisson, as.data.frame(HairEyeColor))
fit <- fitRegressionGraph(UG(~ Hair*Eye + Hair*Sex), HairEyeColor)
c(agree(sort(coef(fit)), sort(coef(poisson)[-1])), agree(sort(diag(vcov(fit))), sort(diag(vcov(poisson))[-1]), 1e-4))
agree(deviance(fitRegressionGraph(DAG(Eye ~ Hair, Sex ~ Hair), HairEyeColor)), deviance(poisson))
collider <- fitRegressionGraph(DAG(Hair ~ Eye + Sex), HairEyeColor)
agree(deviance(fitRegressionGraph(100 * UG(~ Eye*Hair + Hair*Sex), HairEyeColor)), deviance(collider))

g <- makeMG(ug = UG(~ smoke*family), dg = DAG(mental ~ family, phys ~ smoke, protein ~ smoke),
            bg = UG(~ mental*phys + phys*systol + systol*protein))
fit <- fitRegressionGraph(g, reinis)
all(holds(independencies(g, "global"), fitted(fit)))
agree(deviance(fit), 2 * sum((fit$observed * log(fit$observed / fitted(fit)))[fit$observed > 0]))

# Two responses with their own parents are a bivariate logistic regression.
cases <- as.data.frame(reinis)
cases <- cases[rep(seq_len(nrow(cases)), ceiling(cases$Freq / 8)), variables]
fit <- fitRegressionGraph(makeMG(dg = DAG(systol ~ smoke, protein ~ phys), bg = UG(~ systol*protein)), cases)
logistic <- fitmlogit(systol ~ smoke, protein ~ phys, cbind(systol, protein) ~ smoke * phys, data = cases)
responses <- grep("~", names(coef(fit)))
c(agree(coef(fit)[responses], logistic$beta), agree(vcov(fit)[responses, responses], logistic$S))
constrained <- fitmlogit(systol ~ smoke, protein ~ phys, cbind(systol, protein) ~ 1, C = c(0, 0, 0, 0, 1), data = cases)
agree(constrained$LL, logLik(glm(systol ~ smoke, binomial, cases)) + logLik(glm(protein ~ phys, binomial, cases)))

# A fit supplies its levels, and a matrix of whole numbers holds cases.
factorization(collider)$full == length(HairEyeColor)
agree(coef(fitRegressionGraph(directed, as.matrix(marks))), coef(fitRegressionGraph(directed, marks)))

# With 12 cases the chi-squared p-value is too small; that of the F test is exact.
few <- marks[1:12, ]
complete <- DAG(algebra ~ vectors + mechanics + analysis + statistics, vectors ~ mechanics + analysis + statistics,
                mechanics ~ analysis + statistics, analysis ~ statistics)
reduced <- complete
reduced[c("mechanics", "analysis", "statistics"), "algebra"] <- 0
agree(anova(fitRegressionGraph(reduced, few))[2, "Pr(>Chi)"],
      anova(lm(algebra ~ vectors, few), lm(algebra ~ ., few))[2, "Pr(>F)"], 0.01)
