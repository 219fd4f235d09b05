pdf(NULL)
x <- c(2.1, 3.5, 3.5, 7, 9.2, 4, 5, 1)
density(x)
density(x, bw = "nrd", adjust = 2, n = 5)$y
for (kernel in c("epanechnikov", "triangular", "biweight"))
  print(density(x, 1, kernel = kernel, from = 2, to = 8, n = 4)$y)
density(x, bw = 1, weights = (1:8) / 36, n = 3, cut = 0)$y
lowess(1:8, x)
set.seed(1)
u <- round(runif(300), 2)
smooth <- lowess(u, sin(6 * u) + rt(300, 2) / 5, f = 0.2)
smooth$y[c(1, 50, 150, 300)]
qqnorm(c(x, NA))$x
ppoints(12)
qqplot(1:5, x)$y
curve(x^2, 0, 1, n = 3)$y
curve(log, 1, 100, n = 3, log = "x")$x
