# pc.R in bnlearn.
source("common.R")
suppressMessages(library(bnlearn))
x <- as.data.frame(gaussian_cases(1000, 100))
timed(pc.stable(x, test = "zf", alpha = 0.01), function(fit) sum(adjacency(amat(fit))) / 2)
