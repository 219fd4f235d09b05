# Greedy equivalence search on 100 Gaussian variables. The check is the score.
# goal: 10
source("common.R")
suppressMessages(library(pcalg))
x <- gaussian_cases(1000, 100)
timed(ges(new("GaussL0penObsScore", x)), function(fit) new("GaussL0penObsScore", x)$global.score(fit$repr))
