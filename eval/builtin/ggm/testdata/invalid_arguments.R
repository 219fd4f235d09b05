# Calls with invalid arguments give R's answer, or fail as they do in R.
suppressMessages({ library(gRim); library(ggm) })
raises_error <- function(expr) inherits(try(expr, silent = TRUE), "try-error")
S <- cov(swiss[1:3])
c(raises_error(parcor(TRUE)), raises_error(blodiag(1:5, NULL)), raises_error(ggmfit(S, 47, list(names(swiss)[1:2], names(swiss)[2:3]), start = NA)))
blkdiag(NULL, diag(2))
