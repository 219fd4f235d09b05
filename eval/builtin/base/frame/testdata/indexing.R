d <- data.frame(id = 1:4, g = c("a", "b", "a", "b"), x = c(1.5, NA, 3, 4))
d[d$x > 2, ]
d[c(1, 1, 9), -1]
d[, "x"]
d[2, , drop = TRUE]
d[[2, "g"]]
d[cbind(1:2, 2:1)]
mtcars["Volvo", 1:3]

# Selected rows keep their numbers as names, even if those are 1 to n.
as.matrix(d[c(1, 3)])
as.matrix(d[1:4, c(1, 3)])
rowSums(iris[1:2, 1:4])

subset(d, x > 2, select = g:x)
within(d, { twice <- 2 * x; next_id <- id + 1; rm(g) })
transform(d, x = x + 1, square = id^2)
unique(d["g"])
duplicated(d["g"], fromLast = TRUE)
na.omit(d)
complete.cases(d)
d[c(1, 3)] / 2
d[c(1, 3)] > 2
