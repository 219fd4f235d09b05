# Writes objects.rds. Run it in GNU R, with the packages Matrix, graph and bit64.
library(Matrix)
adjacency <- sparseMatrix(c(1, 2, 2, 3), c(2, 1, 3, 2), x = 1, dimnames = list(letters[1:3], letters[1:3]))
options(scipen = 100)
saveRDS(compress = "zstd", file = "objects.rds", list(
  general = adjacency, symmetric = forceSymmetric(adjacency), pattern = as(adjacency, "nMatrix"),
  triplet = as(adjacency, "TsparseMatrix"), large = sparseMatrix(1, 2, x = 1, dims = c(1e5, 1e5)),
  graph = graph::ftM2graphNEL(cbind(c("a", "b"), c("b", "c")), W = c(2, 3), edgemode = "undirected"),
  small = bit64::as.integer64(c(1, -5, NA, 3e10)), id = bit64::as.integer64(c("9007199254740993", "12")),
  deferred = as.character(c(1e5, 1e-5)), dots = (function(...) function() sum(...))(1, 1 + 1)
))
