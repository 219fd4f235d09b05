nodes <- c("a", "b", "c", "d")
A <- matrix(0, 4, 4, dimnames = list(nodes, nodes))
A[rbind(c("a", "b"), c("b", "c"), c("b", "d"))] <- 1
A <- pmax(A, t(A))
which(A == 1 & upper.tri(A), arr.ind = TRUE)
L <- -A
diag(L) <- rowSums(A)
rbind(cbind(L, total = rowSums(abs(L))), degree = c(diag(L), NA))
A[abs(row(A) - col(A)) == 1]
c(is.matrix(A), is.array(A), is.matrix(mtcars))
tail(unname(A), 2)
unique(A)
max.col(L, "first")
round(scale(mtcars[1:3, c("mpg", "hp")]), 2)
rowsum(mtcars[c("mpg", "wt")], mtcars$cyl)
aperm(UCBAdmissions, c("Dept", "Admit", "Gender"))[1:2, , ]
tryCatch(cbind(A, diag(2)), error = conditionMessage)
