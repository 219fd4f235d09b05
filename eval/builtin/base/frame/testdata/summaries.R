d <- data.frame(x = c(1.5, NA, 3, 4.25, 100), text = "a", f = factor(c("u", "v", NA, "u", "u")),
                ok = c(TRUE, NA, FALSE, TRUE, TRUE), day = as.Date("2020-01-01") + 0:4)
summary(d)
for (column in d) print(summary(column))
summary(d$x)["Mean"]
summary(c(1.23456, 2.3, 3000.1), digits = 3)
summary(c(1e-20, 1, 2))
summary(factor(letters[c(1:10, 3, 3, 5, NA)]), maxsum = 5)
summary(list(numbers = 1:10, frame = d))
summary(matrix(1:4, 2))
sapply(iris[1:2], summary)
