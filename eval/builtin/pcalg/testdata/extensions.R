# Behaviour that differs from pcalg's, or that it lacks.
library(bnlearn)
library(pcalg)
net <- model2network("[a][b|a][c|b]")
c(shd(net, net), dsep(net, "a", "c", "b"), nrow(arcs(skeleton(net))), nrow(arcs(pdag2dag(cpdag(net), c("a", "b", "c")))))

oracle <- list(g = dag(~c:a:b + d:c))
labels <- nodes(oracle$g)
fit <- pc(oracle, dsepTest, 0.5, labels)
as_edgelist(as.igraph(fit))
grep("given", capture.output(fit <- pc(oracle, dsepTest, 0.5, labels, verbose = TRUE)), invert = TRUE, value = TRUE)
E(as.igraph(fci(oracle, dsepTest, 0.5, labels)))$arrow.mode

# Three copies of one variable: no test given one of them is defined, so no edge is removed.
copies <- list(C = matrix(1, 3, 3), n = 100)
tryCatch(skeleton(copies, gaussCItest, 0.05, p = 3), warning = conditionMessage)
numEdges(suppressWarnings(skeleton(copies, gaussCItest, 0.05, p = 3))@graph)

print_error <- function(code) cat(tryCatch(code, error = conditionMessage), "\n")
print_error(pc(list(n = 10), gaussCItest, 0.05, p = 3))
print_error(pc(copies, gaussCItest, 0.05, p = 4))
print_error(pc(copies, function(...) "a", 0.05, p = 3))
print_error(binCItest(1, 2, NULL, list(dm = diag(2) + 1)))
print_error(new("GaussL0penObsScore", cbind(a = 1:3, b = 1)))
set.seed(1)
print_error(fci(list(C = cor(rmvDAG(500, randomDAG(80, 0.06))), n = 500), gaussCItest, 0.01, p = 80))
