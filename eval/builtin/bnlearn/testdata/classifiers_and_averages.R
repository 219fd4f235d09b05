suppressMessages(library(bnlearn))
cases <- learning.test[1:300, ]
naive <- naive.bayes(cases, "A")
naive
head(predict(naive, cases))
tree <- tree.bayes(cases, "A")
tree
modelstring(tree.bayes(cases, "C", root = "E"))
fit <- bn.fit(tree, cases, method = "bayes")
class(fit)
attr(predict(fit, cases[1:2, ], prob = TRUE), "prob")
attr(predict(fit, cases[1:2, ], prior = c(8, 1, 1), prob = TRUE), "prob")

three <- lapply(c("[A][B|A][C|B]", "[A][B][C|A:B]", "[B][A|B][C]"), model2network)
custom.strength(three, c("A", "B", "C"))
strengths <- custom.strength(three, c("A", "B", "C"), weights = c(2, 1, 1), cpdag = FALSE)
strengths
averaged.network(strengths, threshold = 0.6)
set.seed(1)
arcs(averaged.network(boot.strength(learning.test, R = 10, algorithm = "hc"), threshold = 0.8))

summary(discretize(gaussian.test[1:2]))
summary(discretize(gaussian.test[1:2], "interval", breaks = c(2, 4)))
chain <- model2network("[A][B|A][C|B]")
modelstring(mutilated(chain, list(B = "a")))
mutilated(bn.fit(chain, cases[1:3]), list(B = "a"))$B
mutilated(bn.fit(chain, gaussian.test[1:3]), list(C = 2))$C
modelstring(add.node(remove.node(chain, "A"), "Z"))

for (data in list(learning.test, asia, coronary, gaussian.test)) {
  print(c(modelstring(mmhc(data)), modelstring(rsmax2(data))))
  print(c(narcs(mmpc(data)), narcs(si.hiton.pc(data))))
}
writeLines(grep("tests used", capture.output(print(mmhc(cases))), value = TRUE, invert = TRUE))
set.seed(2)
all(sapply(random.graph(LETTERS[1:5], 20, "ic-dag", max.in.degree = 2), function(g) max(colSums(amat(g))) <= 2 && narcs(g) >= 4))
