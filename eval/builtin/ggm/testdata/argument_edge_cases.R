library(ggm)
print_message <- function(code) writeLines(tryCatch({ code; "no error" }, condition = conditionMessage))
S <- cov(swiss[1:4])
square <- UG(~ Fertility*Agriculture + Agriculture*Examination + Examination*Education + Education*Fertility)
chain <- DAG(Fertility ~ Agriculture, Agriculture ~ Examination)

print_message(fitConGraph(matrix(0, 0, 0), S, 47))
print_message(ggmfit(S, 47, list()))
print_message(fitCovGraph(square, S, 47, tol = NA))
print_message(glasso(S, 1, maxit = 0))
print_message(fitDag(chain, replace(S, c(2, 5), 400), 47))
print_message(shipley.test(chain, S, 3))
print_message(shipley.test(DAG(Fertility ~ Height), S, 47))
print_message(fitCovGraph(square, cov(swiss[1:3, 1:4]), 3))

# The units do not matter.
for (unit in c(1, 1e8, 1e-8)) {
  print(round(c(fitCovGraph(square, S * unit^2, 47)$dev, fitDag(chain, S * unit^2, 47)$dev, shipley.test(chain, S * unit^2, 47)$ctest), 3))
}
blodiag(1:5, c(2, 1))
