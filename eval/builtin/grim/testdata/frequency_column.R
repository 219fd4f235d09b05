# Freq is counts in a tabulation, a variable if named or if combinations repeat unequally, and otherwise an error.
show_outcome <- function(expr) {
  report <- function(condition) cat(substr(conditionMessage(condition), 1, 110), "\n")
  tryCatch(withCallingHandlers(print(expr), message = function(m) { report(m); invokeRestart("muffleMessage") }),
           error = report)
}
counts <- as.data.frame(UCBAdmissions)
model <- ~ Admit:Dept + Gender:Dept
show_outcome(deviance(dmod(model, counts)))
show_outcome(deviance(dmod(model, rbind(counts, NA))))
show_outcome(dmod(model, counts[counts$Dept != "A", ])$fitinfo$dimension[["df"]] > 0)
show_outcome(deviance(dmod(model, counts[-1, ])))
show_outcome(deviance(dmod(~ Admit + Dept, counts[-2])))
show_outcome(sum(fitted(dmod(Freq ~ Admit + Dept, counts[-2]))))

set.seed(1)
items <- data.frame(a = factor(sample(2, 200, TRUE)), b = factor(sample(2, 200, TRUE)), Freq = sample(0:4, 200, TRUE))
show_outcome(sum(fitted(dmod(~ a + b, items))))
show_outcome(dim(fitted(dmod(~ .^1, items))))
show_outcome(dim(fitted(dmod(~ a:Freq, items))))
show_outcome(dim(fitted(dmod(n ~ a:Freq, cbind(items, n = 2)))))
show_outcome(ciTest(items, ~ a + b)$statistic == ciTest(items[1:2], ~ a + b)$statistic)
show_outcome(ciTest(items, ~ a + Freq)$df)
show_outcome(mciTest(counts[-1, ], c("Admit", "Dept")))
show_outcome(all.equal(as.vector(extractCPT(items, dag(~ a))[[1]]), as.vector(table(items$a)) / 200))
show_outcome(names(querygrain(grain(dag(~ Freq:a), data = items))))
show_outcome(all.equal(as.vector(bn.fit(model2network("[a]"), items)$a$prob), as.vector(table(items$a)) / 200))

measurements <- data.frame(x = rnorm(30), y = rnorm(30), Freq = rnorm(30))
show_outcome(cmod(~ x:y + y:Freq, measurements)$varNames)
show_outcome(cmod(~ .^., measurements)$varNames)
show_outcome(nodes(hc(measurements)))
show_outcome(minForest(measurements)@p)

# Models of numeric variables weight each row by its count.
grid <- cbind(expand.grid(a = factor(1:2), x = 1:3, y = c(1, 2, 5)), Freq = 1:18)
cases <- grid[rep(1:18, grid$Freq), 1:3]
show_outcome(all.equal(logLik(mmod(~ .^1, grid)), logLik(mmod(~ .^1, cases))))
show_outcome(all.equal(logLik(cmod(~ x:y, grid)), logLik(cmod(~ x:y, cases))))

# An abbreviation ends inside a word.
answers <- data.frame(Q10 = rnorm(20), Q2a = rnorm(20), age_group = rnorm(20), income = rnorm(20), inc2 = rnorm(20))
show_outcome(cmod(~ Q1:income, answers))
show_outcome(cmod(~ Q2:income, answers))
show_outcome(ciTest(answers, ~ age + income))
show_outcome(cmod(~ inco:age_g, answers)$varNames)

# Cases in structural zeros are not part of the model.
show_outcome(round(loglm(~ 1 + 2, occupationalStatus, start = 1 - diag(8))$lrt, 1))
