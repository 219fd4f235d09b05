# Networks estimated from data, and a hidden Markov chain.
library(gRain)
data(reinis)
g <- dag(~smoke + phys:smoke + mental:phys + systol:smoke)
tables <- compileCPT(extractCPT(reinis, g))
tables
tables$mental
net <- grain(tables)
querygrain(setEvidence(net, evidence = list(mental = "y", systol = "n")), "smoke")
cases <- as.data.frame(reinis)
cases <- cases[rep(seq_len(nrow(cases)), cases$Freq), 1:6]
querygrain(grain(g, data = cases), c("mental", "systol"), evidence = list(smoke = "n"))[c("mental", "systol")]
u <- ug(~smoke:phys:mental + smoke:systol)
from_potentials <- grain(compilePOT(extractPOT(reinis, u, smooth = 0.5)))
summary(from_potentials)
querygrain(from_potentials, "mental", evidence = list(systol = "y"))
querygrain(replace_cpt(net, list(smoke = c(1, 9))), "phys")
states <- c("rain", "sun")
start <- cptable(~x0, values = c(1, 1), levels = states)
move <- cptable(~x[i] | x[i - 1], values = c(7, 3, 2, 8), levels = states)
emit <- cptable(~y[i] | x[i], values = c(9, 1, 2, 8), levels = c("wet", "dry"))
hmm <- grain(compileCPT(c(list(start), repeatPattern(list(move, emit), instances = 1:4))))
hmm <- setEvidence(hmm, paste0("y", 1:4), c("wet", "wet", "dry", "wet"))
round(do.call(rbind, querygrain(hmm, paste0("x", 1:4))[paste0("x", 1:4)]), 4)
pEvidence(hmm)
