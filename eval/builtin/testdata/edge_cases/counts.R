# Awkward counts get the right value, or an error that names the cause.
why <- function(attempt) cat(tryCatch({ attempt; "no error" }, error = conditionMessage), "\n")
fitted_by <- function(m) round(unlist(m$fitinfo[c("dev", "logL")]), 5)
x <- as.table(array(c(5, 0, 3, 0, 2, 0, 0, 0), c(2, 2, 2), list(a = 1:2, b = 1:2, c = 1:2)))

# Empty cells and margins
fitted_by(dmod(~ a:b + c, x))
round(deviance(glm(Freq ~ a * b + c, poisson, as.data.frame(x))), 5)
unlist(ciTest(x, ~ a + b + c)[c("statistic", "df", "p.value")])
fisher.test(x[, , 1])$p.value
why(dmod(~ a + b, 0 * x))

# The deviance scales with the counts
sapply(c(1, 1e8, 1e-8), function(s) round(dmod(~ .^2, s * (x + 1))$fitinfo$dev / s, 5))

# Counts that are none
why(dmod(~ a + b, -x))
why(ciTest(-x, ~ a + b))
why(loglin(replace(x, 1, NA), list(1, 2)))
why(dmod(~ a + b, replace(x, 1, Inf)))
why(glm(Freq ~ a, poisson, as.data.frame(-x)))

# A factor of one level, and a missing value
d <- data.frame(a = factor(c(1, 2, 1, 2, 1, NA)), b = factor(rep("u", 6)), c = factor(c(1, 1, 2, 2, 2, 1)))
fitted_by(dmod(~ a:b + c, d))
ciTest(d, ~ a + b + c)$df
querygrain(grain(dag(~ a + b:a + c:b), data = d))$a
why(lm(as.numeric(a) ~ b, d))

# Graphs that do not fit the data
none <- make_empty_graph(0, directed = FALSE)
list(mcs(none), getCliques(none), vcount(triangulate(none)))
why(dmod(none, x))
why(dmod(ug(~ a:z), x))
why(grain(dag(~ a + z:a), data = d))

# Evidence that cannot be
copy <- grain(compileCPT(list(cptable(~a, values = c(1, 0), levels = 1:2), cptable(~ b | a, values = c(1, 0, 0, 1), levels = 1:2))))
why(querygrain(setEvidence(copy, "b", "2")))
