library(dagitty)
divorce <- dagitty("dag{ A -> D; A -> M; M -> D }")
coordinates(divorce) <- list(x = c(A = 0, D = 1, M = 2), y = c(A = 0, D = 1, M = 0))
divorce
impliedConditionalIndependencies(dagitty("dag{ D <- A -> M }"))
impliedConditionalIndependencies(divorce)
equivalentDAGs(dagitty("dag{ M -> K <- N; M -> N }"))
roads <- dagitty("dag { U [unobserved]
  X -> Y
  X <- U <- A -> C -> Y
  U -> B <- C }")
adjustmentSets(roads, exposure = "X", outcome = "Y")
waffles <- dagitty("dag { A -> D; A -> M -> D; A <- S -> M; S -> W -> D }")
adjustmentSets(waffles, exposure = "W", outcome = "D")
impliedConditionalIndependencies(waffles)
education <- dagitty("dag{ Q -> E <- U -> W; E -> W }")
instrumentalVariables(education, exposure = "E", outcome = "W")
latents(education) <- "U"
length(adjustmentSets(education, "E", "W"))
