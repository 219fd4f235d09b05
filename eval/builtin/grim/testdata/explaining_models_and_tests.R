# compare: numeric=0.01
m <- dmod(~ Hair:Eye + Hair:Sex, HairEyeColor)
explain(m)
explanation <- explain(update(m, list(add.term = ~ Eye:Sex)))
cars <- data.frame(am = factor(mtcars$am), vs = factor(mtcars$vs), mpg = mtcars$mpg, wt = mtcars$wt)
models <- list(mmod(~ am:vs + am:mpg:wt, cars), mmod(~ am:mpg + mpg:wt + wt:vs, cars))
explain(models[[1]])
explain(models[[2]])$witness

explain(ciTest(Titanic, ~ Age + Survived + Class, slice.info = FALSE))
explain(ciTest(as.data.frame(UCBAdmissions), ~ Admit + Gender, statistic = "X2"))
set.seed(1)
explanation <- capture.output(explain(ciTest(HairEyeColor, ~ Eye + Sex + Hair, method = "mc", B = 100)))
tail(explanation, 2)
explain(ciTest(mathmark, ~ mechanics + statistics + algebra))
explain(ciTest(as.matrix(mathmark), ~ mechanics + statistics, statistic = "F"))
explain(ciTest(cars, ~ mpg + am + wt))
explain(ciTest(cars, ~ am + vs + mpg))

explanation <- explain(stepwise(dmod(~ .^., HairEyeColor)))
