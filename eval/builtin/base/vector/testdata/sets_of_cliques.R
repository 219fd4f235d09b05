cliques <- list(c("a", "b", "c"), c("b", "c", "d"), c("d", "e"), c("b", "c"))
inside <- function(s, t) all(s %in% t)
maximal <- !vapply(seq_along(cliques), function(i) any(sapply(cliques[-i], inside, s = cliques[[i]])), NA)
cliques <- cliques[maximal]
history <- Reduce(union, cliques, accumulate = TRUE)
str(Map(intersect, cliques[-1], head(history, -1)))
setdiff(cliques, list(c("d", "e")))
unique(c(cliques, rev(cliques)))[[3]]
sort(table(unlist(cliques)), decreasing = TRUE)
which.max(lengths(setNames(cliques, c("C1", "C2", "C3"))))
match(c(2.5, NA, NaN, -0), c(0, NaN, NA, 2.5))
many <- (1:20000 * 7919) %% 10007
c(length(unique(many)), sum(duplicated(many)), sum(match(many, rev(many))), sum(as.integer(many) %in% 1:50))
order(c(3L, NA, -5L, 3L), decreasing = TRUE, na.last = FALSE)
rank(c(a = 2, b = 2, c = 1), ties.method = "min")
seq(0, 1, length.out = 4); seq(10, 1, by = -4); rep(c("y", "n"), times = c(2, 1))
all.equal(c(a = 1, b = 2), c(a = 1, b = 2.5))
