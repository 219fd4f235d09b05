# Unusual or invalid arguments give R's result, or fail as they do in R.
suppressMessages({ library(gRain); library(bnlearn) })
raises_error <- function(expr) inherits(try(expr, silent = TRUE), "try-error")
net <- model2network("[A][C][F][B|A][D|A:C][E|B:F]")
fit <- bn.fit(net, learning.test)
c(raises_error(empty.graph(1:2)), raises_error(tiers2blacklist(list(1, "a"))), raises_error(rbn(fit, 2.5)), raises_error(bn.cv(learning.test, "hc", k = 2.5)))
c(raises_error(pdag2dag(cpdag(net), LETTERS[1:5])), raises_error(cpdag(replace(net, 1, NA))), raises_error(bn.fit(net, learning.test, keep.fitted = NA)))
a <- tabNew(~a, 2, 1:2)
c(raises_error(tabMult(a, NA)), raises_error(tabMult(a, a[1])), raises_error(tabExpand(a, diag(2))), raises_error(dimnames_match(a, diag(2))))
c(raises_error(tabDist(UCBAdmissions, character(0), "Gender")), raises_error(tableGetSliceIndex(HairEyeColor, "Sex", 1.5)))
raises_error(marg2pot(extractMARG(UCBAdmissions, ug(~Gender:Dept + Dept:Admit))[-1]))

as.parray(matrix(1:4, 2), "first")
varNames(diag(2))
names(dimnames(tablePerm(HairEyeColor)))
repeatPattern(list(cptable(~x[i], 1:2, 1:2)), NULL)
invisible(capture.output(p <- pEvidence(grain(compileCPT(cptable(~rain, c("yes", "no"), c(1, 4)))), list())))
p
