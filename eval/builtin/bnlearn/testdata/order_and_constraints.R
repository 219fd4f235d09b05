# bnlearn fails most of these: its orientations follow the order of the columns, and a degenerate test removes an arc.
library(bnlearn)
format_arcs <- function(g) sort(paste0(arcs(g)[, 1], ">", arcs(g)[, 2]))
simulate_cases <- function(p, n) {
  X <- matrix(0, n, p)
  for (j in 1:p) {
    e <- rnorm(n)
    for (parent in which(runif(j - 1) < 3 / p)) e <- e + runif(1, 0.3, 1) * X[, parent]
    X[, j] <- e / sd(e)
  }
  as.data.frame(X)
}
set.seed(2)
blacklist <- data.frame(from = c("V1", "V2", "V3"), to = c("V2", "V1", "V4"))
for (learn in list(pc.stable, iamb, mmpc, si.hiton.pc)) {
  print(all(replicate(12, {
    d <- simulate_cases(9, 200)
    identical(format_arcs(learn(d, blacklist = blacklist)), format_arcs(learn(d[sample(9)], blacklist = blacklist)))
  })))
}

# Forbidding an absent edge changes nothing.
for (learn in list(pc.stable, gs, iamb)) {
  print(identical(format_arcs(learn(learning.test, blacklist = data.frame(from = c("A", "C"), to = c("C", "A")))),
                  format_arcs(learn(learning.test))))
}

# A blacklist that leaves only a cycle loses the weakest edge.
x <- rnorm(500)
y <- x + rnorm(500)
triangle <- data.frame(x, y, z = x + 3 * y + rnorm(500))
format_arcs(pc.stable(triangle, blacklist = data.frame(from = c("y", "z", "x"), to = c("x", "y", "z"))))

# Copies of a variable are dependent, and an unrelated variable stays apart.
copies <- data.frame(a = x, b = 2 * x, c = 3 * x, d = rep(c(-1, 1), 250))
factor_copies <- as.data.frame(lapply(copies, function(column) factor(column > 0)))
for (learn in list(pc.stable, gs, iamb, mmpc, si.hiton.pc, hc, tabu)) {
  for (d in list(copies, factor_copies)) cat(sort(unique(c(arcs(learn(d))))), "\n")
}
tryCatch(ci.test("a", "b", "c", data = copies), error = conditionMessage)

# E is a function of T and L, which does not separate it from its children.
children(pc.stable(asia), "E")
