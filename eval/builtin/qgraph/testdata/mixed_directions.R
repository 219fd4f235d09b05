pdf(NULL)
weights <- matrix(0, 3, 3)
weights[1, 2] <- weights[2, 1] <- weights[3, 2] <- 1
is_directed <- matrix(FALSE, 3, 3)
is_directed[3, 2] <- TRUE
g <- qgraph(weights, directed = is_directed)
as_edgelist(g)
E(g)$arrow.mode
E(qgraph(cbind(1:3, 2:4, c(1, 0, 1)), edgelist = TRUE, directed = c(TRUE, TRUE, FALSE)))$arrow.mode
tryCatch(qgraph(weights, directed = c(TRUE, FALSE)), error = conditionMessage)
