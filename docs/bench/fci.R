# FCI on 100 Gaussian variables, with up to 2 in a conditioning set. The check is the number of adjacencies.
# goal: 10
source("common.R")
suppressMessages(library(pcalg))
x <- gaussian_cases(1000, 100)
timed(fci(list(C = cor(x), n = nrow(x)), gaussCItest, 0.01, colnames(x), skel.method = "stable.fast", m.max = 2),
      function(fit) sum(fit@amat != 0) / 2)
