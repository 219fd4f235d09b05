# Noncentral ratios, point masses and weights
set.seed(1); rt(3, 3, ncp = 1); rf(3, 2, 3, ncp = 1); rbeta(3, 2, 5, ncp = 1)
suppressWarnings(RNGversion("3.5.0")); sample(5); RNGversion("4.0.0")
qbeta(c(0.025, 0.975), c(0, 10), c(10, 0)); pbeta(0.5, c(0, 1), c(1, 0)); dbeta(1, 2, 0)
dgamma(1e-320, 0.5); pgamma(1e300, 1e300); ppois(1e12 + 1e6, 1e12)
max(density(c(1, 2, NA), bw = 1, weights = c(0.25, 0.25, 0.5), na.rm = TRUE)$y)
inherits(try(pchisq(NULL, 3), silent = TRUE), "try-error")
range(suppressWarnings(density(1:3, weights = c(0, 0, 0), bw = 1))$y)
