# Gauraha and Parui (2020) claim that, for sparse models, testing mutual conditional
# independence cuts forward selection from O(n^3) candidate models to O(n^2).
# This script counts the candidates, and the edges found, as the number of variables n grows.
library(gRim)
set.seed(1)

# Binary cases from a tree in which parent[j] is the neighbour of variable j that comes
# before it, or 0. A variable agrees with its parent three times in four.
sample_tree <- function(parent, cases) {
  x <- matrix(0L, cases, length(parent), dimnames = list(NULL, paste0("v", seq_along(parent))))
  for (j in seq_along(parent)) {
    chance <- if (parent[j] == 0) 0.5 else 0.25 + 0.5 * x[, parent[j]]
    x[, j] <- as.integer(runif(cases) < chance)
  }
  as.data.frame(lapply(as.data.frame(x), factor))
}

shapes <- list(
  "two edges" = function(n) c(0, 1, 0, 3, rep(0, n - 4)),
  pairs = function(n) ifelse(1:n %% 2 == 0, 1:n - 1, 0),
  chain = function(n) 1:n - 1
)

edge_names <- function(from, to) paste(pmin(from, to), pmax(from, to))

measure <- function(shape, n, cases) {
  parent <- shapes[[shape]](n)
  truth <- edge_names(paste0("v", parent[parent > 0]), paste0("v", which(parent > 0)))
  data <- sample_tree(parent, cases)

  m <- suppressMessages(mciForward(data))
  found <- edge_names(m$steps$from, m$steps$to)
  result <- data.frame(shape, n, edges = length(truth), fits = m$fits, set.tests = m$set.tests,
                       right = sum(found %in% truth), false = sum(!found %in% truth))
  if (is.null(m$amis)) return(result)

  # Classical forward selection scores every absent edge at each step, and once more to stop.
  classical <- getInEdges(forward(dmod(~ .^1, data), criterion = "test", type = "unrestricted", details = 0))
  found <- edge_names(classical[, 1], classical[, 2])
  cbind(result, classical.fits = sum(choose(n, 2) - 0:length(found)),
        classical.right = sum(found %in% truth), classical.false = sum(!found %in% truth))
}

measure_all <- function(shapes, sizes, cases) {
  grid <- expand.grid(n = sizes, shape = shapes, stringsAsFactors = FALSE)
  do.call(rbind, Map(measure, grid$shape, grid$n, cases, USE.NAMES = FALSE))
}

# The power of n that fits a count best.
growth <- function(count, n) round(cov(log(count), log(n)) / var(log(n)), 1)

# The paper's method needs 5 cases a cell, so 100,000 cases allow 14 binary variables.
options(width = 120)
paper <- measure_all(names(shapes), c(6, 8, 10, 12, 14), 100000)
print(paper, row.names = FALSE)

cat("\nThe power of n by which the work grows\n")
t(sapply(split(paper, paper$shape), function(runs) c(
  fits = growth(runs$fits, runs$n),
  with.set.tests = growth(runs$fits + runs$set.tests, runs$n),
  classical = growth(runs$classical.fits, runs$n)
)))

# Past that, the tests of sets have no power, and mciForward tests single edges.
cat("\nSparse tables: 5,000 cases\n")
wide <- measure_all("chain", c(20, 50, 100, 200), 5000)
print(wide, row.names = FALSE)
growth(wide$fits, wide$n)
