# Release 0.3.0 ran this script to write release_0_3_0.RData. Later releases only read that file.
builtins <- Filter(is.function, mget(ls(baseenv(), all.names = TRUE), baseenv()))

adjacency <- ug(~a:b + b:c:d, result = "matrix")
graphs <- list(
  undirected = ug(~a:b + b:c:d), directed = dag(~a + b:a + c:a:b), nel = as(ug(~a:b + b:c), "graphNEL"),
  sparse = ug(~a:b + b:c, result = "dgCMatrix"), ring = set_edge_attr(make_ring(4), "weight", value = 1:4),
  ggm_undirected = UG(~a * b + b * c), ggm_directed = DAG(b ~ a, c ~ b),
  mixed = makeMG(dg = DAG(b ~ a), bg = UG(~b * c)), junction_tree = rip(ug(~a:b + b:c:d)),
  vertices = V(ug(~a:b + b:c)), edges = E(ug(~a:b + b:c)), forest = minForest(mathmark),
  factorization = factorization(ug(~a:b + b:c:d))
)
counts <- as.data.frame(HairEyeColor)
models <- list(
  discrete = dmod(~Hair:Eye + Eye:Sex, HairEyeColor), cycle = dmod(~.^2, lizard),
  gaussian = cmod(~mechanics:vectors:algebra + algebra:analysis:statistics, mathmark),
  mixed = mmod(~Species:Sepal.Length + Sepal.Length:Sepal.Width, iris), stepwise = stepwise(dmod(~.^., lizard), details = 0),
  mutual = mciForward(HairEyeColor), loglm = loglm(~Hair * Eye + Sex, HairEyeColor), lm = lm(dist ~ speed, cars),
  glm = glm(Freq ~ Hair * Eye + Sex, poisson, counts), power = glm(dist ~ speed, quasi(power(0.5), "mu"), cars),
  aov = aov(breaks ~ wool + tension, warpbreaks)
)
results <- list(
  independence = ciTest(lizard, ~diam + height + species), deletion = testdelete(models$discrete, ~Eye:Sex),
  addition = testadd(models$discrete, ~Hair:Sex), chisq = chisq.test(HairEyeColor[, , 1]),
  concentration = fitConGraph(UG(~mechanics * vectors + vectors * algebra), cov(marks), 88),
  lasso = glasso(cor(mathmark), 0.3), components = prcomp(cars), tree = hclust(dist(cars[1:6, ])),
  summary = summary(models$lm), anova = anova(models$glm)
)
cases <- learning.test[1:300, ]
structure <- model2network("[A][C][F][B|A][D|A:C][E|B:F]")
tables <- compileCPT(cptable(~a, values = c(1, 3), levels = c("y", "n")), cptable(~b | a, values = c(1, 1, 1, 4), levels = c("y", "n")))
networks <- list(
  tables = tables, uncompiled = grain(tables, compile = FALSE), compiled = grain(tables),
  evidence = setEvidence(grain(tables), "b", "y"), potentials = grain(ug(~Hair:Eye + Eye:Sex), data = HairEyeColor),
  structure = structure, scored = hc(cases), constrained = gs(cases), discrete = bn.fit(structure, cases, method = "bayes"),
  gaussian = bn.fit(hc(gaussian.test[1:100, 1:3]), gaussian.test[1:100, 1:3]), classifier = naive.bayes(cases, "A"),
  strength = arc.strength(structure, cases)
)
closures <- list(
  ecdf = ecdf(1:4), approx = approxfun(1:2, 3:4), negated = Negate(is.na), vectorized = Vectorize(function(a, b) a + b),
  palette = colorRampPalette(c("red", "blue")), family = binomial(), user = function(x) parents("b", x)
)
save(builtins, adjacency, graphs, counts, models, results, cases, networks, closures, file = "release_0_3_0.RData", compress = "xz")
