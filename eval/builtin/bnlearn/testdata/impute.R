suppressMessages(library(bnlearn))
net <- model2network("[A][C][F][B|A][D|A:C][E|B:F]")
fit <- bn.fit(net, learning.test)
incomplete <- learning.test[1:8, 6:1]
incomplete$A[1:3] <- incomplete$B[2:5] <- incomplete$E[c(2, 7)] <- NA
impute(fit, incomplete, method = "parents")
suppressMessages(impute(fit, incomplete, method = "exact"))
data(marks, package = "bnlearn")
exams <- model2network("[ALG][VECT|ALG][MECH|VECT:ALG][ANL|ALG][STAT|ALG:ANL]")
linear <- bn.fit(exams, marks)
gbn2mvnorm(linear)
incomplete <- head(marks, 4)
incomplete$ALG[1:2] <- incomplete$STAT[2:3] <- NA
impute(linear, incomplete, method = "parents")
impute(linear, incomplete, method = "exact")
BF(net, drop.arc(net, "A", "B"), learning.test, iss = 5)
BF(net, set.arc(net, "C", "F"), learning.test, score = "k2", log = FALSE)
BF(exams, set.arc(exams, "MECH", "STAT"), marks)
