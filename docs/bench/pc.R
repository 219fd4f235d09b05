# The PC algorithm on 100 Gaussian variables. The check is the number of adjacencies.
# goal: 10
source("common.R")
suppressMessages(library(pcalg))
x <- gaussian_cases(1000, 100)
timed(pc(list(C = cor(x), n = nrow(x)), gaussCItest, 0.01, colnames(x)),
      function(fit) sum(adjacency(as(fit, "matrix"))) / 2)
