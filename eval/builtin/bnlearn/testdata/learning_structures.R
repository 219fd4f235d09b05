# Structures learned by scores, by tests and from pairwise information.
library(bnlearn)
learned <- hc(asia)
learned
arcs(hc(coronary))
modelstring(tabu(coronary))
modelstring(hc(coronary, blacklist = data.frame(from = "M. Work", to = "Family"), whitelist = c("Smoking", "Family"), maxp = 2))
for (type in c("bde", "k2", "aic")) print(score(hc(learning.test, score = type), learning.test, type = type))
normal <- hc(gaussian.test, score = "bge")
normal
score(normal, gaussian.test, by.node = TRUE)
arcs(gs(learning.test))
arcs(iamb(coronary))
arcs(pc.stable(gaussian.test))
tree <- chow.liu(learning.test)
tree
arcs(aracne(asia))
arc.strength(learned, asia)
arc.strength(learned, asia, criterion = "x2")
for (test in c("cor", "zf", "mi-g")) print(ci.test("A", "B", c("E", "D"), gaussian.test, test = test))
with(learning.test, ci.test(A, C, F, test = "x2-adf"))
ci.test("A", "C", "F", data.frame(lapply(learning.test[1:300, ], ordered)))
