library(RBGL)
edge_lists <- list(a = list(edges = c("b", "c"), weights = c(2, 7)), b = list(edges = "c", weights = 3), c = list())
johnson.all.pairs.sp(graphNEL(c("a", "b", "c"), edge_lists, "directed"))
johnson.all.pairs.sp(graphNEL(c("a", "b", "c"), list(a = "b", b = "a", c = character())))
