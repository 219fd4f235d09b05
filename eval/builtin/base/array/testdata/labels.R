rowsum(1:3, as.Date("2020-01-01") + c(1, 0, 1))
rowsum(cbind(n = 1:3), factor(c("y", "n", "y"), c("y", "n")))
x <- c(a = 1); dim(x) <- NULL; x
set.seed(1); max.col(matrix(1, 4, 3))
slice.index(array(0, c(2, 1, 2)), c(1, 3))
toeplitz(1:3); toeplitz(1:2, c(1, 5, 7)); toeplitz(4)
