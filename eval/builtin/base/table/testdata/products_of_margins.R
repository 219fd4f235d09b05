# Expected counts from the margins, and a table formatted as text
counts <- table(mtcars$cyl)
counts %*% t(counts) / sum(counts)
str(chisq.test(HairEyeColor[, , 1])$parameter)
as.matrix(format(data.frame(n = c(1.5, 10))))
