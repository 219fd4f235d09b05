pdf(NULL)
x <- c(2.1, 3.5, 3.5, 7, 9.2, 4, 5, 1, 0.3, 6)
hist(x, plot = FALSE)
hist(x, breaks = c(0, 1, 4, 10), right = FALSE)$density
hist(x, breaks = 10)$counts
hist(x, breaks = "FD")$breaks
hist(x, breaks = "Scott")$breaks
hist(5)$breaks
hist(c(0.1, 0.2, 0.3, 0.3), breaks = (0:3) / 10)$counts
for (range in list(c(0, 97), c(-3.2, 0.004), c(1234, 1234.1), c(0, 0), c(10, 10), c(-7, -7), c(1e-9, 3e-8), c(5, 1e7)))
  for (n in c(2, 5, 10)) print(pretty(range, n))
boxplot.stats(c(x, 40, NA))
d <- data.frame(y = c(x, 30, 2), g = c("a", "b"), h = rep(c("u", "v"), each = 6))
boxplot(y ~ g, d, plot = FALSE)
boxplot(y ~ g + h, data = d, subset = y < 20)[c("n", "names")]
boxplot(x, x^2, names = c("x", "squared"), horizontal = TRUE)$stats
print(barplot(c(a = 1, b = 3), width = 1:2))
print(barplot(matrix(1:6, 2), beside = TRUE))
print(barplot(matrix(1:6, 2), space = 1))
boxplot(c(a = 1, b = 2, c = 3, d = 4, e = 50))$out
barplot(matrix(1:4, 2), plot = FALSE)
nclass.FD(c(rep(1, 20), 2, 5, 9))
for (limits in list(c(1, 8), c(0, 13), c(0, 3.3), c(0, 70), c(1, 16), c(-2.2, 2.4))) {
  plot(limits, limits)
  print(axis(1))
}
