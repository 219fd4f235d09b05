# Where gRim and ggm stop early, halve a deviance or fail, each answer is checked by an independent computation.
library(gRim)
library(ggm)
data(mathmark)
is_close <- function(x, y) isTRUE(all.equal(as.numeric(x), as.numeric(y), tolerance = 1e-7))
compute_loglik <- function(formula, data) as.numeric(logLik(lm(formula, data)))

# Fits run to convergence, in any units.
cycle_model <- cmod(~ cyl:vs + vs:wt + wt:mpg + mpg:carb + carb:disp + disp:cyl, mtcars)
round(deviance(cycle_model), 3)
butterfly <- cmod(~ mechanics:vectors:algebra + algebra:analysis:statistics, mathmark)
round(deviance(butterfly), 6)
five_cycle <- UG(~ mechanics*vectors + vectors*algebra + algebra*analysis + analysis*statistics + statistics*mechanics)
sapply(c(1, 1e-8, 1e8), function(unit) round(c(fitConGraph(five_cycle, cov(mathmark * unit), 88)$dev, deviance(cmod(five_cycle, mathmark * unit))), 3))
isSymmetric(glasso::glasso(cov(mathmark), 0.1)$wi, tol = 0)

# A model of one edge has that edge.
is_close(cmod(~ Fertility:Catholic + Education, swiss)$fitinfo$ideviance, -47 * log(1 - cor(swiss$Fertility, swiss$Catholic)^2))

# Generators index the matrix that was given.
S <- cov(mathmark)
round(ggmfit(S, 88, list(c("vectors", "algebra"), c("algebra", "analysis")))$dev, 3)
round(ggmfitr(S, 88, terms(butterfly))$dev, 3)
path <- UG(~ mechanics*vectors + vectors*algebra)
round(unlist(fitConGraph(makeMG(ug = path), S, 88)[c("dev", "df")]), 2)
round(fitConGraph(path, S, 88, cli = list(1:2, 2:3))$dev, 2)
ciTest_mvn(cov.wt(mathmark, method = "ML"), c(1, 5, 3))
ciTest(mathmark, ~ mechanics + statistics + algebra)
ciTest(scale(mathmark), ~ mechanics + statistics + algebra)

# A Gaussian model has methods for the standard generics.
is_close(c(logLik(butterfly), AIC(butterfly), BIC(butterfly)), unlist(butterfly$fitinfo[c("logL", "aic", "bic")]))
is_close(fitted(butterfly), solve(coef(butterfly)))
is_close(fitted(butterfly) + residuals(butterfly), cov.wt(mathmark, method = "ML")$cov)
anova(butterfly, cmod(~ .^2, mathmark))
summary(butterfly)
draws <- simulate(butterfly, 20000, seed = 1)
max(abs(cor(draws) - cov2cor(fitted(butterfly)))) < 0.03
max(abs(colMeans(draws) - colMeans(mathmark))) < 0.5

# The deviances of a mixed model are twice the differences of log-likelihoods.
independence_model <- mmod(~ Species + Sepal.Length, iris)
independence_model
is_close(deviance(independence_model), 2 * (compute_loglik(Sepal.Length ~ Species, iris) - compute_loglik(Sepal.Length ~ 1, iris)))
is_close(AIC(independence_model), independence_model$fitinfo$aic)
test <- testdelete(mmod(~ Species:Sepal.Length:Petal.Length, iris), ~ Sepal.Length:Petal.Length)
is_close(test$statistic, 2 * (compute_loglik(Sepal.Length ~ Species + Petal.Length, iris) - compute_loglik(Sepal.Length ~ Species, iris)))
test <- ciTest(iris, ~ Species + Sepal.Length + Petal.Width)
c(test$df, is_close(test$statistic, 2 * (compute_loglik(Sepal.Length ~ Species + Petal.Width, iris) - compute_loglik(Sepal.Length ~ Petal.Width, iris))))
cars <- data.frame(am = factor(mtcars$am), vs = factor(mtcars$vs), mpg = mtcars$mpg)
round(c(logLik(mmod(~ am:vs + am:mpg, cars)), logLik(mmod(~ am:mpg + am:vs, cars))), 3)

# Without a closed form: additive means are those of a two-way analysis of variance.
additive <- mmod(~ am:vs + am:mpg + vs:mpg, cars)
counts <- table(cars$am, cars$vs)
is_close(logLik(additive), sum(counts * log(counts / 32)) + compute_loglik(mpg ~ am + vs, cars))
is_close(fitted(additive)$center, predict(lm(mpg ~ am + vs, cars), expand.grid(am = levels(cars$am), vs = levels(cars$vs))))
isDecomposable(triangulate(mmod(~ am:mpg + vs:mpg, cars)))
ciTest(cars, ~ am + vs + mpg)
formula(stepwise(mmod(~ .^1, iris), direction = "forward", criterion = "bic"))
formula(stepwise(mmod(~ .^., cars), type = "unrestricted", criterion = "test"))
draws <- simulate(additive, 20000, seed = 1)
max(abs(CGstats(draws)$center - fitted(additive)$center)) < 0.2

# Mutual independence of normal variables.
test <- mciTest(mathmark, c("mechanics", "analysis", "statistics"))
is_close(test$statistic, deviance(cmod(~ vectors:algebra:mechanics + vectors:algebra:analysis + vectors:algebra:statistics, mathmark)))
m <- mciForward(mathmark)
m
m$steps[c("from", "to")]
