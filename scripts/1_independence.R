# Conditional independence, in tables and in normal distributions

## 1.1 Basic ideas

# A graphical model draws one node for each variable, and leaves an edge out
# to say that two variables are independent once others are known. Here a wet
# lawn and full buses go together, but only because of the rain.
story <- ug(~lawn:rain + rain:buses)
plot(story)
independencies(story)

## 1.2 Marginal and conditional distributions

# A joint distribution of three binary variables is a 2 x 2 x 2 table.
binary <- list(X1 = 0:1, X2 = 0:1, X3 = 0:1)
joint <- as.table(array(c(38, 1, 7, 1, 42, 2, 8, 1) / 100, c(2, 2, 2), binary))
ftable(joint)

# To marginalize is to ignore a variable: sum over it.
marginSums(joint, c("X1", "X3"))

# To condition is to pick a subpopulation: divide by its probability.
round(ftable(proportions(joint, c("X1", "X3")), col.vars = "X2"), 3)

# Both keep a normal distribution normal. A margin is a block of the covariance
# matrix. A conditional mean is linear in what is given, and the conditional
# covariance does not depend on it.
Sigma <- 0.6^abs(outer(1:5, 1:5, "-"))
Sigma[1:2, 1:2]
lapply(conditionalNormal(0, Sigma, given = 1:2, values = c(0, 1)), round, 3)

## 1.3 Types of independence

# X and Y are independent if $p(x, y) = p(x) p(y)$ everywhere.
#
# **Exercise.** A point is uniform under the parabola $y = 1 - x^2$. Are its
# coordinates independent? Cut the region into cells. The top corners have
# probability 0 although their margins do not, so the answer is no.
x <- seq(-0.9, 0.9, by = 0.2)
y <- seq(0.05, 0.95, by = 0.1)
region <- as.table(outer(x, y, function(x, y) 0 + (y <= 1 - x^2)))
names(dimnames(region)) <- c("X", "Y")
holds("X _||_ Y", region)

# They are independent given Z if the joint distribution splits as
# $f(x, z) g(y, z)$. Any two such factors will do.
f <- matrix(c(1, 4, 3, 2), 2)
g <- matrix(c(5, 1, 2, 7), 2)
split <- array(c(outer(f[, 1], g[, 1]), outer(f[, 2], g[, 2])), c(2, 2, 2), list(X = 0:1, Y = 0:1, Z = 0:1))
explain(holds("X _||_ Y | Z", split))

## 1.4 Properties of conditional independence

# Four rules hold in every distribution: symmetry, decomposition, weak union
# and contraction.
implies("X _||_ Y, W | Z", c("Y, W _||_ X | Z", "X _||_ Y | Z", "X _||_ W | Y, Z"))
explain(implies(c("X _||_ Y | Z", "X _||_ W | Y, Z"), "X _||_ W | Z"))

# A fifth, intersection, needs a positive distribution.
both <- c("X _||_ Y | W", "X _||_ W | Y")
implies(both, "X _||_ Y, W")
implies(both, "X _||_ Y, W", "graphoid")

# It fails for three copies of one coin: any one of them tells all.
copies <- array(c(1, 0, 0, 0, 0, 0, 0, 1) / 2, c(2, 2, 2), list(X = 0:1, Y = 0:1, W = 0:1))
holds(c(both, "X _||_ Y, W"), copies)

# For two binary variables, independence is an odds ratio of 1. In this table
# the two layers lean opposite ways, and their sum hides both.
hidden <- array(c(37, 3, 8, 2, 9, 1, 38, 2) / 100, c(2, 2, 2), binary)
round(oddsRatio(hidden, given = "X3"), 2)
oddsRatio(hidden)
holds(c("X1 _||_ X2", "X1 _||_ X2 | X3"), hidden)

# In this one neither layer has any association, and their sum has.
induced <- array(c(384, 16, 96, 4, 40, 10, 360, 90) / 1000, c(2, 2, 2), binary)
oddsRatio(induced, given = "X3")
round(oddsRatio(induced), 2)
holds(c("X1 _||_ X2", "X1 _||_ X2 | X3"), induced)

## 1.5 What independence saves

# Take 15 binary variables in which 5 are independent of 8 given the other 2.
# Two small tables then hold all that the large one does.
shared <- c("c1", "c2")
blocks <- ug(list(c(paste0("a", 1:5), shared), c(shared, paste0("b", 1:8))))
factorization(blocks)[c("cells", "full")]

## 1.6 The multivariate Bernoulli distribution

# A sample of 100 from the table of section 1.2. A rare cell can stay empty.
set.seed(111)
counts <- joint
counts[] <- rowSums(rmultinom(100, size = 1, prob = joint))
as.data.frame(counts)

# The logs of the probabilities are sums of log-linear parameters, one for each
# set of variables. A Kronecker product does the summing.
lambda <- c(0, 1/2, -1/4, 1/10)
step <- rbind(c(1, 0), c(1, 1))
weights <- exp(drop((step %x% step) %*% lambda))
weights / sum(weights)
loglinProbabilities(lambda)

# Two variables are independent given the rest exactly when every parameter
# that has both is zero: here X1:X2 and X1:X2:X3.
round(loglinParameters(induced), 3)

# The likelihood needs only the counts.
sum(counts * log(joint))

## 1.7 The multivariate normal distribution

# In a normal distribution, what is independent of each of two variables is
# independent of the pair. That rule, composition, fails in this table.
apart <- c("X1 _||_ X2", "X1 _||_ X3")
implies(apart, "X1 _||_ X2, X3", "compositional")
puzzle <- array(c(20, 15, 5, 10, 5, 10, 20, 15) / 100, c(2, 2, 2), binary)
holds(c(apart, "X1 _||_ X2, X3"), puzzle)

# Regress the third of these variables on the first two. The first gets a
# coefficient of zero, so it is irrelevant once the second is known.
S <- matrix(c(1, -0.8, -0.32, -0.8, 1, 0.4, -0.32, 0.4, 1), 3)
regression <- conditionalNormal(0, S, given = 1:2)
round(regression$coefficients, 10)
regression$cov
holds("1 _||_ 3 | 2", S)

# The concentration matrix, the inverse of S, holds the same regression.
K <- solve(S)
round(K, 4)
round(c(-K[3, 1:2], 1) / K[3, 3], 10)

# **Exercise.** Show that the residual of a regression is independent of the
# regressors. Replace the third variable by its residual, and look at the
# covariances: for normal variables, zero means independent.
toResidual <- rbind(c(1, 0, 0), c(0, 1, 0), c(-regression$coefficients, 1))
round(toResidual %*% S %*% t(toResidual), 10)

# The zeros of the concentration matrix are the missing edges of a graph.
plot(concentrationGraph(S))
