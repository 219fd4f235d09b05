# The arguments that control the dimensions of a result
simplify2array(list(a = 1, b = 2), except = NULL)
dim(simplify2array(list(numeric(), numeric()), except = NULL))
dim(simplify2array(list(matrix(1), matrix(2)), except = NULL))
simplify2array(list(1:2, 3:4), except = 2)
asplit(matrix(1:4, 2, dimnames = list(NULL, c("a", "b"))), 1, drop = TRUE)
