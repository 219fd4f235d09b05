# Hodges-Lehmann estimates and intervals: exact, asymptotic, one-sided and with too few cases
x <- c(1.83, 0.5, 1.62, 2.48, 1.68, 1.88, 1.55, 3.06, 1.3)
y <- c(0.878, 0.647, 0.598, 2.05, 1.06, 1.29, 1.07, 3.14, 1.28)
wilcox.test(x, y, conf.int = TRUE)
names(wilcox.test(x, conf.int = TRUE))
print_interval <- function(...) {
  test <- suppressWarnings(wilcox.test(..., conf.int = TRUE))
  cat(names(test$estimate), test$estimate, test$conf.int, attr(test$conf.int, "conf.level"), "\n")
}
for (alternative in c("two.sided", "less", "greater")) for (exact in c(TRUE, FALSE)) {
  print_interval(x, y, alternative = alternative, exact = exact, mu = 0.1)
  print_interval(x, y, alternative = alternative, exact = exact, paired = TRUE, conf.level = 0.9)
  print_interval(x[1:3], alternative = alternative, exact = exact)
  print_interval(x[1:4], alternative = alternative, exact = exact)
  print_interval(x[1:2], y[1:3], alternative = alternative, exact = exact)
}
print_interval(mtcars$mpg, mu = 21, correct = FALSE)
print_interval(mpg ~ am, dat = mtcars, tol.root = 1e-8)
suppressWarnings(wilcox.test(c(0.4, 0.3, 0.2, 0.9), c(0.3, 0.4, 0.1, 0.2), paired = TRUE, digits.rank = 7))$statistic
