# Options that the other cases leave at their defaults.
suppressMessages({ library(gRain); library(bnlearn) })
net <- model2network("[A][C][F][B|A][D|A:C][E|B:F]")
for (other in list(remove.node(net, "F"), add.node(remove.node(net, "F"), "G"), drop.arc(net, "A", "B"), reverse.arc(net, "A", "B"))) print(all.equal(net, other))
set.seed(1)
for (test in c("mc-mi", "mc-x2")) {
  p <- ci.test("A", "C", "F", learning.test[1:500, ], test = test, B = 2000)$p.value
  print(abs(p - ci.test("A", "C", "F", learning.test[1:500, ], test = substring(test, 4))$p.value) < 0.06)
}
score(hc(coronary, restart = 10, perturb = 3), coronary) >= score(hc(coronary), coronary)
fit <- bn.fit(net, learning.test)
abs(cpquery(fit, B == "a", list(A = c("a", "b")), method = "lw", n = 1e5) - 0.65) < 0.01
normal <- bn.fit(model2network("[A][C|A]"), gaussian.test[c("A", "C")])
round(mean(cpdist(normal, nodes = "A", evidence = list(A = c(2, 3)), method = "lw", n = 1e4)$A), 1)

rain <- propagate(grain(compileCPT(cptable(~rain, 1:2, c(1, 4)), cptable(~wet | rain, 1:2, c(9, 1, 2, 8)))))
sum(getgrain(rain, "pot_equi")[[1]])
names(getgrain(rain, "cptlist"))

# Enough variables for the search to count all candidate parents in one pass.
set.seed(2)
many_variables <- list(V1 = sample(3, 600, TRUE))
for (j in 2:20) many_variables[[paste0("V", j)]] <- ifelse(runif(600) < 0.5, many_variables[[sample(j - 1, 1)]], sample(2 + j %% 3, 600, TRUE))
many_variables <- data.frame(lapply(many_variables, factor))
modelstring(hc(many_variables))
modelstring(hc(many_variables, score = "aic", maxp = 2))
modelstring(tree.bayes(many_variables, "V3"))
