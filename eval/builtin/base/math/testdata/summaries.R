x <- mtcars$mpg
c(mean = mean(x), trimmed = mean(x, trim = 0.1), median = median(x), iqr = IQR(x), mad = mad(x))
sapply(1:9, function(type) quantile(x, c(0.025, 1 / 3, 0.9), type = type))
fivenum(x)
sum(rep(0.1, 10)) == 1
sum(1:100000)
cumsum(table(mtcars$cyl)) / 32
diff(cumprod(1:6), differences = 2)
pmin(c(a = 1, b = NA, c = 7), 5, na.rm = TRUE)
2^choose(2:7, 2); choose(50, 25); lchoose(1e9, 2); factorial(25)
c(digamma(1), trigamma(0.5), beta(2, 3), lbeta(1e8, 2))
zapsmall(c(1, 1e-20, 1 / 3)); round(c(0.5, 1.5, 2.567), c(0, 0, 2)); log(1000, 10) == 3
for (k in c(-2L, 3L)) str(list(max(k, 1L), min(k, 0.5), sum(k, TRUE), abs(k), sqrt(k * k), c(k, TRUE), is.na(k)))
Fn <- ecdf(x)
Fn
Fn(c(10, 20, 40))
approx(1:3, c(2, 4, 8), n = 5)
approxfun(1:3, c(2, 4, 8), rule = 2)(c(0, 2.5))
steps <- ecdf(c(1, 2, 2, 5, NA, 7, 7, 7))
quantile(steps)
quantile(steps, c(0.1, 0.43), type = 1)
summary(steps)
