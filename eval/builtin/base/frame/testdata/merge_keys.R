# Several keys match and sort as text, unless a row is unmatched.
merge(data.frame(a = 0.1 + 0.2, b = 1, x = 1), data.frame(a = 0.3, b = 1, y = 2))
x <- data.frame(a = c(10, 9, 1), b = 1, x = 1:3)
merge(x, data.frame(a = c(1, 9, 10), b = 1), all.x = TRUE)
merge(x, data.frame(a = c(1, 9), b = 1), all.x = TRUE)
aggregate(x ~ g, data.frame(x = 1:3, g = c(0.3, 0.1 + 0.2, 0.1)), sum)
x$sum <- tapply(1:3, c("p", "q", "r"), sum)
names(x$sum)
