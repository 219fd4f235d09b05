# Missing values, collinear parents and long model strings.
suppressMessages({ library(gRain); library(bnlearn) })
net <- model2network("[A][C][B|A][D|A:C]")
cases <- learning.test[1:400, 1:4]
incomplete <- cases
incomplete$A[1:40] <- NA
incomplete$D[30:90] <- NA
fit <- bn.fit(net, incomplete)
logLik(fit, incomplete)
logLik(fit, incomplete, na.rm = TRUE)
logLik(fit, incomplete, by.sample = TRUE)[c(1, 100)]
predict(fit, "B", incomplete[c(38:43, 100:104), ], method = "exact")
attr(arc.strength(cextend(gs(cases, alpha = 0.01)), cases), "threshold")

numbers <- gaussian.test[1:100, 1:4]
normal <- bn.fit(net, numbers)
numbers$A[1:5] <- NA
predict(normal, "B", numbers[4:7, ], method = "exact")
collinear <- transform(gaussian.test[1:100, 1:4], C = 2 * A)
bn.fit(net, collinear)$D
head(fitted(bn.fit(net, collinear)$D), 2)
coef(bn.fit(net, collinear, replace.unidentifiable = TRUE)$D)
ci.test("B", "D", c("A", "C"), collinear)
score(net, collinear, by.node = TRUE)

str(parse_cpt(cptable(~wet | rain, c("yes", "no"), c(1, 4, 2, 2))))
for (width in 68:69) writeLines(capture.output(empty.graph(c("ab", strrep("x", width), "z", "y")))[5:6])
