# Diagnosis in the chest clinic network of Lauritzen and Spiegelhalter (1988), with the older function names.
library(gRain)
yn <- c("yes", "no")
plist <- compileCPT(list(
  cptable(~asia, values = c(1, 99), levels = yn),
  cptable(~tub + asia, values = c(5, 95, 1, 99), levels = yn),
  cptable(~smoke, values = c(5, 5), levels = yn),
  cptable(~lung + smoke, values = c(1, 9, 1, 99), levels = yn),
  cptable(~bronc + smoke, values = c(6, 4, 3, 7), levels = yn),
  ortable(~either + lung + tub, levels = yn),
  cptable(~xray + either, values = c(98, 2, 5, 95), levels = yn),
  cptable(~dysp + bronc + either, values = c(9, 1, 7, 3, 8, 2, 1, 9), levels = yn)))
plist
plist$tub
ftable(plist$either, row.vars = 1)
net <- grain(plist, compile = FALSE)
summary(net)
net <- propagate(compile(net))
summary(net)
net$dag
net$cptlist$dysp
nodeNames(net)
nodeStates(net)[1:2]
querygrain(net, nodes = c("lung", "bronc"), type = "marginal")
querygrain(net, nodes = c("lung", "bronc"), type = "joint")
querygrain(net, nodes = c("lung", "bronc"), type = "conditional")
with_evidence <- setFinding(net, nodes = c("asia", "dysp"), states = c("yes", "yes"))
with_evidence
getFinding(with_evidence)
pFinding(with_evidence)
querygrain(with_evidence, nodes = c("lung", "tub", "bronc"))
querygrain(with_evidence, nodes = c("xray", "smoke"), type = "joint", normalize = FALSE)
querygrain(with_evidence, simplify = TRUE)
querygrain(with_evidence, c("asia", "lung"), exclude = FALSE)
querygrain(retractFinding(with_evidence, nodes = "asia"), "tub")
unpropagated <- setFinding(net, nodes = "asia", states = "yes", propagate = FALSE)
unpropagated <- setFinding(unpropagated, flist = list(c("xray", "no")), propagate = FALSE)
querygrain(propagate(unpropagated), "tub")
soft <- evidence_add(net, list(asia = c(0.8, 0.1), dysp = "no"))
evidence_get(soft)
evidence_prob(soft)
qgrain(soft, "tub")
sapply(qgrain(soft, c("lung", "bronc")), function(p) p[["yes"]])
patients <- data.frame(smoke = c("yes", "no", "yes"), dysp = c("yes", "yes", "no"), xray = c("yes", "no", "no"))
predict(net, response = c("lung", "bronc"), newdata = patients, predictors = c("smoke", "dysp", "xray"), type = "class")
predict(net, response = "lung", newdata = patients, type = "dist")
str(simulate(net, nsim = 0 + 4, seed = 1)$asia)
joint <- tabListMult(plist)
tabDist(joint, marg = "lung", cond = list(asia = "yes", dysp = "yes"))
sum(tabSlice(joint, list(asia = "yes", dysp = "yes")))
as.data.frame.table(querygrain(with_evidence, c("lung", "bronc"), type = "joint"))
