A <- matrix(c(4, 2, 1, 20, 3, 1.5, 1, 1.5, 5), 3)
c(rcond(A), rcond(A, "I"), rcond(A[, 1:2]), rcond(A[1:2, ]), rcond(A[, 1:2], "I"))
c(rcond(A, triangular = TRUE), rcond(A, triangular = TRUE, uplo = "L"), rcond(A, "I", TRUE))
decomposition <- qr(cbind(1, c(1, 2, 5)))
qr.Q(decomposition, Dvec = c(2, -1))
qr.Q(decomposition, TRUE, c(2, -1, 3))
qr.fitted(decomposition, c(1, 2, 4), k = 1)
solve(decomposition, c(1, 2, 4))
Z <- matrix(c(1, 1i, 1i, 1), 2)
c(isSymmetric(Z), isSymmetric(Z, trans = "T"))
solve(Z, c(1, 2i))
Z %*% Z
# The error in the first row is small relative to the matrix, but not to the row.
B <- matrix(1, 10, 10)
B[1, 2] <- 1.001
B[4, 5] <- 1e6
B[5, 4] <- 1e6 + 1
c(isSymmetric(B, 1e-5), isSymmetric(B, 1e-5, tol1 = NULL), isSymmetric(B, tol = 1e-5, tol1 = 1))
isSymmetric(matrix(1, 2, 2, dimnames = list(1:2, 3:4)), check.attributes = FALSE)
