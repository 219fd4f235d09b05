library(gRim)
data(mathmark)
print_message <- function(code) writeLines(tryCatch({ code; "no error" }, condition = function(e) trimws(conditionMessage(e))))
S <- cov(mathmark)

print_message(cmod(~ .^1, S))
print_message(cmod(~ .^1, S * 1e-16))
print_message(cmod(~ .^1, list(cov = S)))
print_message(cmod(~ .^1, list(cov = S, n.obs = -1)))
print_message(cmod(~ .^1, list(cov = replace(S, 2, 0), n.obs = 88)))
print_message(cmod(~ .^., list(cov = matrix(c(1, 2, 2, 1), 2), n.obs = 88)))
print_message(cmod(~ .^1, iris))
print_message(cmod(~ algebra:vektors, mathmark))
print_message(cmod(algebra ~ vectors, mathmark))
print_message(cmod(ug(~ algebra:geometry), mathmark))
print_message(cmod(~ .^1, cbind(mathmark, pass = 40)))
print_message(cmod(~ .^1, cbind(mathmark, algebra = 1:88)))
print_message(cmod(~ .^1, transform(mathmark, algebra = 1 / (algebra - 67))))
print_message(cmod(~ .^1, mathmark[1, ]))
print_message(ciTest(mathmark[1:4, ]))

# Only the model's own variables decide which rows are complete.
incomplete_marks <- mathmark
incomplete_marks[1:3, "algebra"] <- NA
print_message(cmod(~ .^., incomplete_marks))
c(nobs(suppressMessages(cmod(~ .^., as.matrix(incomplete_marks)))), nobs(cmod(~ vectors:analysis, incomplete_marks)))

# A variable that is the sum of others.
collinear_marks <- transform(mathmark, total = mechanics + vectors)
print_message(cmod(~ .^., collinear_marks))
print_message(ciTest(collinear_marks, ~ total + mechanics + vectors))
print_message(mciTest(collinear_marks, c("algebra", "analysis")))
print_message(testadd(cmod(~ total:mechanics + mechanics:vectors, collinear_marks), ~ total:vectors))
cmod(~ total:mechanics + mechanics:vectors, collinear_marks)

# Fewer cases than variables.
set.seed(1)
wide_data <- as.data.frame(matrix(rnorm(10 * 15), 10))
print_message(cmod(~ .^., wide_data))
cycle_model <- cmod(lapply(1:15, function(i) c(i, i %% 15 + 1)), wide_data)
c(deviance(cycle_model), max(abs(diag(fitted(cycle_model)) - sapply(wide_data, var) * 0.9)) < 1e-7)
class(suppressMessages(mciForward(wide_data)))

print_message(mmod(~ .^., as.matrix(mathmark)))
print_message(mmod(~ Species, iris))
print_message(mmod(~ Species:code, transform(iris, code = as.numeric(Species) / 10)))
print_message(mciForward(iris))
print_message(ciTest(iris, ~ Species + Petal.Width, statistic = "F"))
print_message(anova(cmod(~ .^1, mathmark), mmod(~ .^., mathmark)))

# A level that does not occur is no parameter, and an empty cell is reported.
mmod(~ Species:Petal.Width, iris[1:100, ])$fitinfo$dimension
cars <- data.frame(cyl = factor(mtcars$cyl), vs = factor(mtcars$vs), mpg = mtcars$mpg)
m <- mmod(~ cyl:vs:mpg, cars)
m
round(coef(m, "pms")$mu, 2)
testdelete(m, ~ vs:mpg)

# On five cells, 4 probabilities, 4 coefficients and a variance; the saturated model has one more mean.
mmod(~ cyl:vs + cyl:mpg + vs:mpg, cars)$fitinfo$dimension

# Columns of two values are codes.
class(mciForward(mtcars[c("am", "vs")]))

# Models can be compared though their deviances are infinite.
independence_model <- cmod(~ .^1, wide_data)
all.equal(anova(independence_model, cycle_model)$Deviance[2], cycle_model$fitinfo$ideviance)
print_message(anova(independence_model, cmod(~ .^1, 2 * wide_data)))

# As many cases as variables never give a saturated fit, whatever the rounding.
sum(replicate(200, !inherits(try(cmod(~ .^., as.data.frame(matrix(rnorm(100), 10))), silent = TRUE), "try-error")))

# gRim's models have no means, and may have a negative zero.
saved_model <- cmod(~ .^1, mathmark)
saved_model$datainfo$center <- NULL
saved_model$fitinfo$dimension[["idf"]] <- -0
saved_model
max(abs(colMeans(simulate(saved_model, 5000, seed = 1)) - colMeans(mathmark))) < 1

# Integer marks with labelled rows are cases if the test names their columns.
labelled_marks <- as.matrix(mathmark)
rownames(labelled_marks) <- paste("student", 1:88)
identical(ciTest(labelled_marks, ~ algebra + vectors), ciTest(mathmark, ~ algebra + vectors))
