set.seed(1)
saved <- .Random.seed
x <- matrix(c(3, 1, 2, 6), 2)
simulate_p_value <- function() chisq.test(x, simulate.p.value = TRUE, B = 200)$p.value
first <- simulate_p_value()
.Random.seed <- saved
identical(simulate_p_value(), first)
rm(.Random.seed)
invisible(suppressWarnings(chisq.test(x)))
exists(".Random.seed")
invisible(simulate_p_value())
exists(".Random.seed")
