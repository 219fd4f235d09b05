d <- data.frame(g = c("a", NA, "long"), f = factor(c("u", "v", NA)), x = c(1.5, NA, 100.25), ok = c(TRUE, NA, FALSE))
d
print(d, row.names = FALSE)
print(d, right = FALSE, digits = 2)
print(d, na.print = "-")
print(d, max = 8)
format(d, nsmall = 3)
d[0, ]
d[, 0]
as.matrix(d)
data.matrix(d)
head(mtcars, 3)
