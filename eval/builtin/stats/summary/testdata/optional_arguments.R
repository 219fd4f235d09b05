approx(1:4, c(2, NA, 6, 8), xout = c(1, 1.5, 3.5), na.rm = FALSE)$y
approxfun(1:4, c(2, NA, 6, 8), na.rm = FALSE)(c(1, 1.5, 3.5))
x <- c(1, 2, 4, 8)
signif(density(x, kernel = "cosine")$y[c(100, 250)], 6)
signif(density(x, window = "optcosine")$y[c(100, 250)], 6)
print(density(x), digits = 3)
