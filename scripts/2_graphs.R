# Undirected graphs: separation, decomposition and fitting

## 2.1 Graphs, paths and separation

# Each term of the formula is a set of nodes that are all joined.
flag <- ug(~A:B + B:C:D + E)
flag
as(flag, "matrix")
plot(flag)

# A set separates two nodes if it meets every path between them.
paths(flag, "A", "C")
explain(separates("A", "C", "B", flag))
explain(separates("A", "C", "D", flag))

# No path reaches E, so even the empty set separates it.
separates("A", "E", "", flag)

# **Exercise.** Is separation by S the same as being unconnected once S is
# removed? Try every S between A and C.
sets <- unlist(lapply(1:3, function(k) combn(c("B", "D", "E"), k, simplify = FALSE)), recursive = FALSE)
all(sapply(sets, function(S)
  separates("A", "C", S, flag) == separates("A", "C", "", subGraph(setdiff(nodes(flag), S), flag))))

# **Exercise.** Does Y separate X and W from Z in this strip of triangles?
strip <- ug(~U:Z:Y + U:Y:X + Y:X:W)
explain(separates(c("X", "W"), "Z", "Y", strip))

## 2.2 Markov properties

# The pairwise property has one statement for each missing edge.
independencies(strip, "pairwise")

# The global property has one for each separation.
independencies(strip, "global")

# **Exercise.** Show that the global property implies the pairwise one. All the
# other nodes separate two that are not joined, so its statements are among them.
all(holds(independencies(strip, "pairwise"), strip))

# The way back needs intersection, and so a positive distribution.
pairwise <- independencies(strip, "pairwise")
implies(pairwise, "Z _||_ X, W | U, Y")
explain(implies(pairwise, "Z _||_ X, W | U, Y", "graphoid"))

# Three copies of a coin have the pairwise property of a graph without edges,
# but not its global property.
copies <- array(c(1, 0, 0, 0, 0, 0, 0, 1) / 2, c(2, 2, 2), list(X = 0:1, Y = 0:1, W = 0:1))
empty <- ug(~X + Y + W)
all(holds(independencies(empty, "pairwise"), copies))
all(holds(independencies(empty, "global"), copies))

## 2.3 Cliques and factorization

# A clique is a set of nodes, all joined, that no other node can be added to.
sapply(get_cliques(strip), paste, collapse = "")

# A product of factors on the cliques has the graph's global property.
cells <- expand.grid(x1 = 0:1, x2 = 0:1, x3 = 0:1)
product <- xtabs(2^(x1 * x2 / 13 + x1 * x3) ~ x1 + x2 + x3, cells)
fork <- concentrationGraph(product)
fork
all(holds(independencies(fork, "global"), product))

## 2.4 Decompositions

# A decomposition splits a graph at a complete separator.
bowtie <- ug(~x1:x2:x3 + x3:x4:x5)
explain(is.decomposition(c("x4", "x5"), c("x1", "x2"), "x3", bowtie))

# **Exercise.** Find the bow tie's other decompositions.
show <- function(d) paste(sapply(d, paste, collapse = " "), collapse = "  |  ")
writeLines(sapply(decompositions(bowtie), show))

# **Exercise.** Find the separators of a square. Has it a decomposition? No:
# neither separator is complete.
square <- ug(~A:B + B:C + C:D + A:D)
separators(square)
length(decompositions(square))

# A graph can be split all the way down to cliques exactly when it is
# triangulated: when each cycle of four or more nodes has a chord.
explain(is.triangulated(strip))

# **Exercise.** Is this graph decomposable? It is full of triangles, and yet:
wheel <- ug(~a:b:c + d:e:c + a:d + b:e)
explain(is.triangulated(wheel))

## 2.5 The running intersection property

# The cliques of a triangulated graph can be ordered so that what each shares
# with the earlier ones lies inside one of them.
kite <- ug(~x4:x6 + x6:x7 + x7:x3:x2 + x3:x2:x5 + x3:x5:x1)
explain(rip(kite))

# The GYO algorithm looks for such an order by removing ears: sets whose
# overlap with the rest lies inside one other set.
explain(gyo(list(c(4, 6), c(6, 7), c(2, 3, 5), c(1, 3, 5), c(7, 3, 2))))
explain(gyo(list(c(4, 6), c(6, 7), c(2, 3, 5), c(1, 3, 5), c(7, 3, 4))))
gyo(list(c(1, 2), c(2, 3), c(3, 4), c(1, 4)))

## 2.6 Factorizing over a decomposable graph

# The order turns the joint distribution into margins over margins, or into a
# chain of conditional distributions.
factorization(kite)

## 2.7 A decomposable model for a table

# Six risk factors for heart disease, in 1,841 men at a car factory.
data(reinis)
ftable(reinis, col.vars = c("smoke", "mental", "phys"))

# The estimate is that factorization, with the observed margins put in.
heart <- ug(~systol:smoke:protein + protein:phys:smoke + phys:smoke:mental + mental:family)
explain(dmod(heart, reinis))

## 2.8 Maximum likelihood

# Independent Poisson counts are multinomial given their total, so a Poisson
# regression on the cliques fits the same model.
frame <- as.data.frame(reinis)
poisson.fit <- glm(Freq ~ systol*smoke*protein + protein*phys*smoke + phys*smoke*mental + mental*family,
                   family = poisson, data = frame)
c(deviance = deviance(poisson.fit), df = df.residual(poisson.fit))

# Its fitted counts have the observed margin on each clique.
frame$expected <- fitted(poisson.fit)
xtabs(cbind(Freq, expected) ~ family + mental, frame)

## 2.9 Gaussian graphical models

# A normal distribution obeys a graph when its concentration matrix is zero at
# each missing edge.
K <- matrix(c(4, 1.2, -1.3, 0.8, 1.2, 3, 0, 2.1, -1.3, 0, 2, 0, 0.8, 2.1, 0, 2), 4)
Sigma <- solve(K)
eigen(Sigma)$values
normal <- concentrationGraph(Sigma)
independencies(normal)

# Across a decomposition, K is the sum of the two sides' inverses less the
# separator's, each padded with zeros.
padded <- function(S, set) {
  block <- 0 * S
  block[set, set] <- solve(S[set, set])
  block
}
round(padded(Sigma, c(1, 2, 4)) + padded(Sigma, c(1, 3)) - padded(Sigma, 1), 10)

## 2.10 Estimating a decomposable Gaussian model

# The same sum, on a sample's covariance matrix, is the estimate. These are
# the marks of 88 students, and algebra separates the other subjects.
W <- cov(marks)
butterfly <- ug(~mechanics:vectors:algebra + algebra:analysis:statistics)
byHand <- solve(padded(W, 1:3) + padded(W, 3:5) - padded(W, 3))
all.equal(byHand, fitConGraph(butterfly, W, n = 88)$Shat)

## 2.11 Fitting a graph that is not decomposable

# This sample is simulated. It is made to have exactly the covariance matrix
# that the Graphical Markov Models lectures print for their own sample.
v <- c("y", "x1", "x2", "x3", "x4", "x5")
printed <- matrix(c(
   4.569, -2.415, -0.337,  2.813, -0.646,  0.418,
  -2.415,  2.485,  0.291, -1.630,  0.697,  0.003,
  -0.337,  0.291,  0.488, -0.593,  0.053, -0.023,
   2.813, -1.630, -0.593,  4.040, -0.320,  0.173,
  -0.646,  0.697,  0.053, -0.320,  1.009, -0.047,
   0.418,  0.003, -0.023,  0.173, -0.047,  1.094), 6, dimnames = list(v, v))
set.seed(1)
simulated <- mvrnorm(200, mu = rep(0, 6), Sigma = printed, empirical = TRUE)
S <- cov(simulated)

# Small partial correlations suggest which edges to leave out.
round(parcor(S), 2)
suggested <- 0 + (abs(parcor(S)) >= 0.05) - diag(6)
drawGraph(suggested)

# This graph has no closed form, so the estimate is found by iteration.
explain(is.triangulated(suggested))
fit <- fitConGraph(suggested, S, n = 200)
round(c(deviance = fit$dev, df = fit$df, p = pchisq(fit$dev, fit$df, lower.tail = FALSE)), 3)
round(solve(fit$Shat), 3)

# The difference of two deviances tests an edge. x3-x4 can go; x2-x3 cannot.
without <- function(a, b) {
  smaller <- suggested
  smaller[a, b] <- smaller[b, a] <- 0
  fitConGraph(smaller, S, n = 200)$dev - fit$dev
}
round(c("x3-x4" = without("x3", "x4"), "x2-x3" = without("x2", "x3")), 2)
