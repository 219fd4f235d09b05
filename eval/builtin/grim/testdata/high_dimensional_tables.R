# A chain of 200 binary variables, whose table would have 2^200 cells.
library(gRim)
set.seed(1)
n <- 2000
x <- matrix(0L, n, 200, dimnames = list(NULL, paste0("v", 1:200)))
x[, 1] <- rbinom(n, 1, 0.5)
for (j in 2:200) x[, j] <- rbinom(n, 1, 0.25 + 0.5 * x[, j - 1])
d <- as.data.frame(lapply(as.data.frame(x), factor))
chain <- lapply(1:199, function(j) paste0("v", c(j, j + 1)))
labels <- function(sets) sapply(sets, function(s) paste(sort(s), collapse = ":"))

m <- dmod(chain, d)
m$fitinfo$dimension[["mod.dim"]] == 399
expected_loglik <- sum(sapply(chain, function(v) { t <- table(d[v]); sum(t * log(t / rowSums(t))) })) + sum(table(d$v1) * log(table(d$v1) / n))
all.equal(m$fitinfo$logL, expected_loglik)
all.equal(testadd(m, ~ v10:v12)$statistic, ciTest(d, ~ v10 + v12 + v11)$statistic)
all(testInEdges(m)$action == "-")
tryCatch(fitted(m), error = conditionMessage)

# Closing the chain leaves no closed form.
cycle_model <- update(m, list(add.edge = ~ v1:v200))
isDecomposable(cycle_model)
all.equal(deviance(m) - deviance(cycle_model), testadd(m, ~ v1:v200)$statistic, tolerance = 1e-5)

selected_model <- stepwise(dmod(~ .^1, d), direction = "forward", k = log(n))
all(labels(chain) %in% labels(edgeList(as.igraph(selected_model))))
mutual_model <- suppressMessages(mciForward(d))
setequal(labels(terms(mutual_model)), labels(chain))
is.null(mutual_model$amis)

simulated_cases <- simulate(m, 20000, seed = 1)
dim(simulated_cases)
abs(mean(simulated_cases$v100 == simulated_cases$v101) - mean(d$v100 == d$v101)) < 0.01

# Past 65,536 cells, the fitted table and Pearson's statistic are computed on first access.
m <- dmod(chain[1:16], d)
all.equal(m$fitinfo$pearson, sum(residuals(m, "pearson")^2))
all.equal(sum(m$fitinfo$fit), n)

# The residual df are too large to subtract.
anova(dmod(chain, d), cycle_model)$Df[2]
