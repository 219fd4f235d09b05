# A table is compared by its cells, where a matrix is compared by its rows.
t <- as.table(matrix(c(1, 2, 7, 1, 2, 7), 2, byrow = TRUE))
unique(t)
duplicated(t)
anyDuplicated(t)
unique(unclass(t))
class(diff(t))

# Without degrees of freedom nothing is rejected.
summary(as.table(matrix(c(3, 7, 11), 1)))
