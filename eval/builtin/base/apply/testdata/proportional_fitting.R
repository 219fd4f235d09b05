observed <- unclass(HairEyeColor)
fit <- array(1, dim(observed), dimnames(observed))
for (pass in 1:25) {
  for (pair in combn(3, 2, simplify = FALSE)) {
    fit <- sweep(fit, pair, apply(observed, pair, sum) / apply(fit, pair, sum), "*")
  }
}
round(fit[, , "Male"], 2)
2 * sum(observed * log(observed / fit))
apply(UCBAdmissions, "Dept", function(t) t[1, 1] * t[2, 2] / (t[1, 2] * t[2, 1]))
apply(UCBAdmissions[, , 1], 1, function(row) row / sum(row))
outer(rowSums(observed), colSums(observed[, , 1])) / sum(observed)
with(mtcars, tapply(mpg, list(cyl = cyl, gear = gear), mean))
ave(1:6, c(1, 2, 1, 2, 1, 2), FUN = cumsum)
combn(names(dimnames(observed)), 2, paste, collapse = ":")
mapply(function(name, n) strrep(name, n), c("a", "b"), 2:3)
outer(1:2, 1:3, Vectorize(function(i, j) sum(i:j)))
Filter(Negate(is.null), list(a = 1, b = NULL))
set.seed(1)
round(replicate(3, range(rnorm(10))), 3)
