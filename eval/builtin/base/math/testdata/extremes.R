# The limits of the range of doubles, and points in other representations
exp(709.5); log(5e-324); log10(1e-310); sum(c(1e308, 1e308, -1e308)); median(c(5e-324, 5e-324))
sum(NA, NaN); mean(c(NA, NaN)); mean(c(9, 1, 100, 2, -50), trim = 0.2)
pmax(ordered(c("low", "high"), c("low", "mid", "high")), "mid")
approx(cbind(1:3, c(2, 4, 8)), xout = 2.5)$y
approx(list(y = c(2, 4), x = 0:1), xout = 0.5)$y
approx(1:3, c(1, Inf, 3), 1.5, method = "constant")$y
f <- approxfun(c(2, 1, 1), 1:3, "constant", f = 0.5, ties = max); f(c(0, 1, 1.5))
inherits(try(approxfun(1), silent = TRUE), "try-error")
