suppressMessages({library(gRain); library(bnlearn)})
path <- tempfile()

# The parents of ill have unequal numbers of states, and are not in the order of the nodes.
writeLines(c("network unknown {", "}",
  "variable age {", "  type discrete [ 3 ] { young, middle, old };", "}",
  "variable smokes {", "  type discrete [ 2 ] { yes, no };", "}",
  "variable ill {", "  type discrete [ 2 ] { yes, no };", "}",
  "probability ( age ) {", "  table 0.333, 0.333, 0.333;", "}",
  "probability ( smokes | age ) {", "  (young) 0.3, 0.7;", "  (middle) 0.2, 0.8;", "  (old) 0.1, 0.9;", "}",
  "probability ( ill | smokes, age ) {", "  (yes, young) 0.1, 0.9;", "  (no, young) 0.01, 0.99;", "  (yes, middle) 0.2, 0.8;",
  "  (no, middle) 0.02, 0.98;", "  (yes, old) 0.5, 0.5;", "  (no, old) 0.05, 0.95;", "}"), path)
fit <- read.bif(path)
fit
modelstring(fit)
bnlearn::parents(fit, "ill")
write.dsc(path, fit)
tail(readLines(path), 8)
all.equal(coef(read.dsc(path)), coef(fit))
write.bif(path, fit)
all.equal(coef(read.bif(file(path))), coef(fit))
write.net(path, fit)
all.equal(coef(read.net(path)), coef(fit))
querygrain(loadHuginNet(path), "ill")

# Labels name the nodes, and the numbers are weights.
writeLines(c("net", "{", "}",
  "node A", "{", '  label = "Age group";', "  position = (0 0);", '  states = ("young" "middle" "old");', "}",
  "node S", "{", '  label = "Smokes?";', "  position = (0 0);", '  states = ("yes" "no");', "}",
  "node I", "{", '  label = "";', "  position = (0 0);", '  states = ("yes" "no");', "}",
  "potential (I | S A)", "{", "  data = (((1 9) (2 8) (5 5)) % S = yes", "    ((1 99) (2 98) (5 95)));", "}",
  "potential (A)", "{", "  data = (2 1 1);", "}",
  "potential (S)", "{", "  data = (0.2 0.8);", "}"), path)
net <- loadHuginNet(path)
net
nodeNames(net)
net$cptlist$I
saveHuginNet(setEvidence(net, "I", "yes"), path)
querygrain(setEvidence(loadHuginNet(path), "I", "yes"), "Agegroup")
