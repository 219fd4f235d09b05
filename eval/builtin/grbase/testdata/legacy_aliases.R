# Each line compares a legacy alias or argument form with the current one.
data(lizard)
g <- dag(~species + diam|species + height|species)
identical(querygrain(grain(g, lizard)), querygrain(grain(g, data = lizard)))
identical(ardiv(armult(lizard, lizard), armarg(lizard, ~diam)), tabDiv(tabMult(lizard, lizard), tabMarg(lizard, ~diam)))
identical(tabPerm(lizard, ~sp:he:di), tabPerm(lizard, 3:1))
identical(tabAlign(tabPerm(lizard, 3:1), dimnames(lizard)), tabPerm(lizard, 1:3))
identical(list(varNames(lizard), valueLabels(lizard), nLevels(lizard)), list(names(dimnames(lizard)), dimnames(lizard), unname(dim(lizard))))

net <- grain(g, lizard)
identical(querygrain(net, "species", evidence = list(diam = c(mu1 = 1, mu2 = 3))), querygrain(net, "species", evidence = list(diam = c(1, 3))))
cells <- simulate(lizard, 20000, seed = 1, margin = 3, value.margin = 2)
max(abs(table(cells[, "diam"], cells[, "height"]) / 20000 - proportions(lizard[, , 2]))) < 0.01

links <- data.frame(p = c(0, 1, 1))
step <- cpt(~x[i] | x[data[i, "p"]], values = c(1, 9, 2, 8), levels = c("yes", "no"))
sapply(repeat_pattern(list(step), 1:3, data = links), function(cpt) names(dimnames(cpt)))
