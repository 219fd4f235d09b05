# Endpoint values, the convergence check and the order of parameters
f <- function(x) if (x == 0) stop("evaluated at 0") else log(x)
round(uniroot(f, c(0, 3), f.lower = -20, f.upper = log(3))$root, 3)
tryCatch(uniroot(function(x) exp(x) - 2, c(0, 9), maxiter = 2, check.conv = TRUE), error = conditionMessage)
round(nlm(function(p) (p - 2)^2, 0, print.level = 0, steptol = 1e-6)$estimate, 4)
