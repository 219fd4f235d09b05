# Shapes and names of products and decompositions
A <- matrix(c(4, 2, 1, 2, 3, 1.5, 1, 1.5, 5), 3, dimnames = list(from = letters[1:3], to = LETTERS[1:3]))
A %*% A
1:3 %*% A; 1:3 %*% t(1:2); 2 %*% 1:3
matrix(c(0, 1), 1) %*% c(NaN, 1)
crossprod(A, 1:3); tcrossprod(1:2, 1:3)
solve(A); solve(A, c(x = 1, y = 2, z = 3))
kronecker(A[1:2, 1:2], diag(2), make.dimnames = TRUE)
c(1, 2) %x% c(3, 4, 5)
determinant(-A)
chol(A); chol(A, pivot = TRUE)
eigen(matrix(c(0.9, 0.2, 0.3, 0.1, 0.5, 0.3, 0, 0.3, 0.4), 3))
eigen(matrix(c(0, 1, -1, 0), 2))
svd(matrix(c(1, 4, 2, 8, 5, 7), 2))
MASS::ginv(matrix(c(1, 2, 2, 4), 2))
X <- cbind(one = 1, x = 1:4, twice = 2 * (1:4), z = c(3, 1, 4, 1))
qr.coef(qr(X), c(1, 3, 2, 6)); qr(X)$pivot
qr(X[, -3])
isSymmetric(A); isSymmetric(unname(A))
tryCatch(solve(matrix(c(1, 2, 2, 4), 2)), error = conditionMessage)
tryCatch(chol(matrix(c(1, 2, 2, 1), 2)), error = conditionMessage)
cov.wt(X[, c(2, 4)], wt = c(1, 2, 3, 4) / 10, cor = TRUE)
suppressWarnings(cor(X))
cor(mtcars[1:3], method = "kendall")
var(c(1, NA, 3)); var(c(1, NA, 3), na.rm = TRUE); sd(1)
mahalanobis(mtcars[1:2, 1:3], colMeans(mtcars[1:3]), cov(mtcars[1:3]))
Z <- matrix(c(1 + 1i, 2, 3i, 4 - 2i), 2)
round(solve(Z), 4); round(solve(Z, 1:2), 4); Z %*% Z
