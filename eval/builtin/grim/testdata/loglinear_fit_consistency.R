# On random tables and models, dmod (in closed form where it can), proportional fitting and a Poisson glm agree.
set.seed(4)
decomposable_count <- 0
for (trial in 1:60) {
  vars <- letters[1:sample(3:5, 1)]
  levels <- sapply(vars, function(v) seq_len(sample(2:3, 1)), simplify = FALSE)
  counts <- as.table(array(1 + rpois(prod(lengths(levels)), 6), lengths(levels), levels))
  generators <- c(replicate(sample(2:5, 1), sample(vars, sample(2:3, 1, prob = c(3, 1))), simplify = FALSE), vars)

  m <- dmod(generators, counts)
  ipf_fit <- loglin(counts, generators, fit = TRUE, eps = 1e-10, iter = 1000, print = FALSE)
  terms <- sapply(generators, paste, collapse = "*")
  regression <- glm(reformulate(terms, "Freq"), poisson, as.data.frame(counts))
  stopifnot(
    all.equal(c(fitted(m)), c(ipf_fit$fit), tolerance = 1e-6),
    all.equal(c(fitted(m)), unname(fitted(regression)), tolerance = 1e-6),
    abs(deviance(m) - c(ipf_fit$lrt, deviance(regression))) < 1e-6,
    df.residual(m) == c(ipf_fit$df, df.residual(regression))
  )
  decomposable_count <- decomposable_count + isDecomposable(m)
}
c(trials = trial, some_closed = decomposable_count >= 20, some_iterated = trial - decomposable_count >= 10)
