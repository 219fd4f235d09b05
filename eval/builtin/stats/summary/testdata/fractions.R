# Probabilities shown as fractions
library(MASS)
fractions(c(a = 0.5, b = 5 / 14, c = 2, d = -0.25, e = pi))
p <- fractions(matrix(1:4 / 10, 2))
p / sum(p[, 1])
t(p)[1, ]
as.character(p)
fractions(prop.table(table(c(1, 1, 2))))
