# In a small sample the tests conflict, and their p-values decide the orientations, where bnlearn uses the order
# of the columns.
library(bnlearn)
simulated <- function(p, n) {
  X <- matrix(0, n, p)
  for (j in 1:p) {
    e <- rnorm(n)
    for (parent in which(runif(j - 1) < 2.5 / p)) e <- e + runif(1, 0.3, 1) * X[, parent]
    X[, j] <- e / sd(e)
  }
  as.data.frame(X[, sample(p)])
}
arcText <- function(g) sort(paste0(arcs(g)[, 1], ">", arcs(g)[, 2]))
set.seed(5)
for (i in 1:4) {
  d <- simulated(12, 300)
  print(arcText(gs(d, undirected = TRUE)))
  print(arcText(iamb(d, undirected = TRUE)))
  print(arcText(suppressWarnings(pc.stable(d))))
}
