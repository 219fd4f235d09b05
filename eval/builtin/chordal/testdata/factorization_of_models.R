# A fitted model supplies its variables' levels: 16 + 2 cells here, of 32.
factorization(dmod(~Hair:Eye + Sex, HairEyeColor))
factorization(grain(dag(~Hair + Eye:Hair + Sex), data = HairEyeColor))
factorization(bn.fit(model2network("[Hair][Eye|Hair][Sex]"), HairEyeColor))$cells
factorization(cmod(~mechanics:vectors + vectors:algebra, mathmark))
factorization(ug(~a:b + b:c + c:d + d:a), levels = c(d = 5, a = 2, b = 3, c = 4))
cat(factorization(ug(list(c("x1", "a_b"), c("a_b", "50%"))), latex = TRUE)$ratio, "\n")
