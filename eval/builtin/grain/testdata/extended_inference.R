# Results that gRain computes incorrectly or not at all. Each is checked against an independent computation.
is_equal <- function(a, b) isTRUE(all.equal(c(a), c(b), check.attributes = FALSE, tolerance = 1e-7))
yn <- c("yes", "no")
net <- grain(compileCPT(cptable(~rain, yn, c(1, 4)), cptable(~wet | rain, yn, c(9, 1, 2, 8))))
wet <- setEvidence(net, nslist = list(wet = "yes"))
# New evidence replaces the old, and evidence is preserved when a table is replaced.
is_equal(querygrain(setEvidence(wet, "wet", "no"))$rain[1], 0.02 / 0.66)
is_equal(querygrain(replace_cpt(wet, list(rain = c(1, 1))))$rain[1], 0.9 / 1.1)
is_equal(querygrain(compile(wet, root = c("rain", "wet")))$rain[1], 0.18 / 0.34)
# A Freq column is counts, and smooth is added once.
g <- dag(~Hair + Eye:Hair)
is_equal(querygrain(grain(g, data = as.data.frame(HairEyeColor)), "Eye")$Eye, marginSums(HairEyeColor, "Eye") / 592)
is_equal(extractCPT(HairEyeColor, dag(~Sex), smooth = 10)[[1]], c(289, 323) / 612)
is_equal(compileCPT(cptable(~a, yn, c(1, 3), smooth = 1))$a, c(2, 4) / 6)
# A model's network is its fit, decomposable or not.
for (m in list(dmod(~Hair:Eye + Eye:Sex, HairEyeColor), dmod(~.^2, HairEyeColor))) {
  print(is_equal(tabAlign(querygrain(grain(m), type = "joint"), fitted(m)), fitted(m) / 592))
}
set.seed(1)
first <- simulate(wet, 20000)
set.seed(1)
identical(first, simulate(wet, 20000)) && abs(mean(first$rain == "yes") - 0.18 / 0.34) < 0.02
file <- tempfile()
saveRDS(wet, file)
identical(querygrain(readRDS(file)), querygrain(wet))
# The probability of this evidence underflows a double.
steps <- repeatPattern(list(cptable(~x[i] | x[i - 1], yn, c(9, 1, 1, 9))), 1:1000)
chain <- setEvidence(grain(compileCPT(cptable(~x0, yn, c(1, 1)), steps)), paste0("x", 1:1000), rep(yn, 500))
is_equal(querygrain(chain, "x0")$x0, c(0.9, 0.1))
is_equal(pEvidence(chain, log = TRUE), log(0.5) + 999 * log(0.1))
# Minimal forests agree with the other searches.
is_equal(adjMat(minForest(asia, stat = "LR")), amat(chow.liu(asia)))
forest <- minForest(marks)
is_equal(forest@statSeq[1], -88 * log(1 - cor(marks$algebra, marks$analysis)^2) - log(88))
stepw(forest, marks)
get_cliques(as.igraph(stepw(forest, marks)))
# Recompiling preserves absorbed evidence.
is_equal(querygrain(compile(absorbEvidence(wet), root = c("rain", "wet")))$rain[1], 0.18 / 0.34)
# Predicting from all the other nodes needs no junction tree, which here would be too large.
pairs <- combn(30, 2, function(p) sprintf("[c%d_%d|r%d:r%d]", p[1], p[2], p[1], p[2]))
dense <- model2network(paste(c(sprintf("[r%d]", 1:30), pairs), collapse = ""))
coins <- data.frame(lapply(setNames(nm = nodes(dense)), function(node) factor(sample(yn, 40, TRUE), yn)))
fit <- bn.fit(dense, coins, method = "bayes")
is_equal(attr(predict(fit, "c1_2", coins, method = "exact", prob = TRUE), "prob"), attr(predict(fit, "c1_2", coins, prob = TRUE), "prob"))
