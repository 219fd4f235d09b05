# pc.R with the compiled adjacency search of pcalg.
source("common.R")
suppressMessages(library(pcalg))
x <- gaussian_cases(1000, 100)
timed(pc(list(C = cor(x), n = nrow(x)), gaussCItest, 0.01, colnames(x), skel.method = "stable.fast"),
      function(fit) sum(adjacency(as(fit, "matrix"))) / 2)
