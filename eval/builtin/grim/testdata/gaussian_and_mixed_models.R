library(gRim)
saturated <- cmod(~ .^., data = swiss)
by_bic <- stepwise(saturated, k = log(nrow(swiss)))
by_bic
round(100 * conc2pcor(by_bic$fitinfo$K))
forward(cmod(~ .^1, data = swiss), steps = 4, details = 0)
testdelete(cmod(~ Fertility:Education:Catholic + Education:Examination, swiss), ~ Fertility:Catholic)
cmod(~ .^., swiss, marginal = c("Fertility", "Catholic", "Education"))$fitinfo$dimension
cmod(~ .^2, swiss[1:3])$modelinfo$properties
ciTest_mvn(list(cov = cov(swiss), n.obs = 47), ~ Fertility + Examination + Education, statistic = "F")

m <- mmod(~ Species:Petal.Length:Petal.Width + Petal.Length:Sepal.Length, iris)
m$varNames
lapply(coef(m)[1:3], round, 2)
lapply(coef(m, type = "pms")[1:3], round, 3)

cars <- transform(mtcars, am = factor(am), vs = factor(vs))
CGstats(cars, c("mpg", "am", "vs", "wt"))
CGstats(cars, c("mpg", "wt"))
CGstats(cars, c("am", "vs"))
CGstats(cars, c("mpg", "am", "wt"), homogeneous = FALSE)
CGstats(cars, c("mpg", "am", "wt"), homogeneous = FALSE, simplify = FALSE)
