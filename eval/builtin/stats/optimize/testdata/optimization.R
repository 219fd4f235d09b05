# Minima, roots, integrals and summaries of samples
rosenbrock <- function(x) 100 * (x[2] - x[1]^2)^2 + (1 - x[1])^2
optim(c(-1.2, 1), rosenbrock)
round(optim(c(-1.2, 1), rosenbrock, method = "BFGS")$par, 4)
round(optim(c(-1.2, 1), rosenbrock, method = "L-BFGS-B", lower = -2, upper = c(0.5, 2))$par, 3)
loglik <- function(p, y) sum(dnorm(y, p["mean"], exp(p["logsd"]), log = TRUE))
fit <- optim(c(mean = 15, logsd = 1), loglik, y = mtcars$mpg, method = "BFGS", control = list(fnscale = -1), hessian = TRUE)
round(fit$par, 3); fit$counts["gradient"]; round(solve(-fit$hessian), 3)
round(nlm(rosenbrock, c(-1.2, 1))$estimate, 3)
optimize(function(p) dbinom(7, 20, p), c(0, 1), maximum = TRUE)
uniroot(function(x) exp(x) - 2, c(0, 2))
integrate(dnorm, -Inf, Inf)
integrate(dnorm, -1.96, 1.96)
integrate(function(x) x * dexp(x, 2), 0, Inf)
integrate(function(x) 1 / sqrt(x), 0, 1)$value
pc <- prcomp(iris[1:4], scale. = TRUE)
pc
summary(pc)
predict(pc, iris[1:2, ])
set.seed(1)
kmeans(iris[1:4], 3, nstart = 5)
density(mtcars$mpg)
round(uniroot(function(x) x - 5, c(0, 1), extendInt = "yes")$root, 3)
