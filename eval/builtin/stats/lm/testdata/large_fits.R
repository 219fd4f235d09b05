# Fits too large for one QR give the same digits, however they are scaled
set.seed(1)
n <- 8000
d <- data.frame(x = rnorm(n), year = runif(n, 1990, 2020), big = rnorm(n) * 1e8, small = rnorm(n) * 1e-8,
                f = factor(sample(40, n, TRUE)), g = gl(4, 1, n, ordered = TRUE), h = sample(letters[1:3], n, TRUE), w = rpois(n, 2))
d$y <- d$x + d$year / 10 + rnorm(n)
d$count <- rpois(n, as.integer(d$g))
d$near <- d$x + rnorm(n) * 1e-5
print_coefficients <- function(fit) {
  cat("rank", fit$rank, "iterations", fit$iter, "deviance", format(deviance(fit), digits = 10), "aliased", names(which(is.na(coef(fit)))), "\n")
  print(signif(tail(coef(summary(fit))[, 1:2], 3), 6))
}
print_coefficients(lm(y ~ f + x + I(2 * x + 3) + big + small, d, weights = w))
print_coefficients(lm(y ~ f + poly(year, 3, raw = TRUE), d))
print_coefficients(lm(y ~ f + g:h, d))
print_coefficients(glm(y > 200 ~ f + x + near, binomial, d))
print_coefficients(glm(count ~ f + g * h, poisson, d, contrasts = list(f = "contr.sum")))
drop1(lm(y ~ f + g * h + x, d), test = "F")
dim(qr.Q(qr(lm(y ~ f + x, d))))
