# Tests on sparse tables and on few normal cases, each checked against a distribution computed here.
library(gRim)
library(bnlearn)
set.seed(1)

# 2 of the 20 assignments in each stratum are as extreme as the data.
counts <- as.table(array(c(3, 0, 0, 3, 0, 3, 3, 0), c(2, 2, 2), list(a = 1:2, b = 1:2, c = 1:2)))
test <- ciTest(counts, slice.info = FALSE)
test
all.equal(test$p.value, (2 / 20)^2)
all.equal(ciTest(counts, method = "chisq")$p.value, pchisq(test$statistic, 2, lower.tail = FALSE))
testdelete(dmod(~ .^., counts), ~ a:b)

# The deviance of normal data has the p-value of the regression's t test.
numbers <- as.data.frame(matrix(rnorm(80), 10))
test <- ciTest(numbers)
test$method
all.equal(test$p.value, coef(summary(lm(V1 ~ ., numbers)))["V2", 4])
ciTest(numbers, method = "chisq")$method

# So has that of a factor in a mixed model.
mixture <- cbind(numbers[1:4], f = gl(2, 5))
all.equal(ciTest(mixture, c("f", "V1", "V2", "V3", "V4"))$p.value, coef(summary(lm(V1 ~ ., mixture)))["f2", 4])

# Each interface gives one hypothesis the same p-value, and leaves the random stream alone.
cases <- as.data.frame(setNames(replicate(5, factor(sample(3, 350, TRUE)), simplify = FALSE), letters[1:5]))
seed <- .Random.seed
saturated <- dmod(~ .^., cases)
reduced <- dmod(~ a:c:d:e + b:c:d:e, cases)
test <- ciTest(cases)
test$method
p_values <- c(
  testdelete(saturated, ~ a:b)$p.value, drop1(saturated, test = "Chisq")["a:b", "Pr(>Chi)"],
  add1(reduced, test = "Chisq")["a:b", "Pr(>Chi)"], anova(reduced, saturated)[2, "Pr(>Chi)"],
  anova(reduced)["Saturated", "Pr(>Chi)"], compareModels(saturated, reduced)$p.value,
  ciTest_ordinal(cases, letters[1:5])$P, mciTest(cases, c("a", "b"))$p.value, ci.test(cases)$p.value
)
all.equal(p_values, rep(test$p.value, 9))
compareModels(saturated, dmod(~ .^2, cases))$method
identical(seed, .Random.seed)
abs(test$p.value - ciTest(cases, method = "mc", B = 5000)$p.value) < 0.02

# A named test is asymptotic, and an adjusted one needs 5 cases a cell.
test <- ci.test(cases, test = "mi")
all.equal(test$p.value, pchisq(unname(test$statistic), 108, lower.tail = FALSE))
ci.test(cases[1:134, 1:3], test = "mi-adf")$p.value
ci.test(cases[1:135, 1:3], test = "x2-adf")$p.value < 1

# One case of 8 is in the first row, so it has the largest rank with probability 1 / 8.
ranks <- as.table(matrix(c(0, 7, 1, 0), 2, dimnames = list(group = 1:2, grade = 1:2)))
sapply(c("wilcoxon", "kruskal", "jt"), function(statistic) ciTest_ordinal(ranks, 1:2, statistic)$P)
