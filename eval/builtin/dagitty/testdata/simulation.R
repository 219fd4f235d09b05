library(dagitty)
set.seed(123); d <- simulateSEM("dag{X->{U1 M2}->Y U1->M1}",.6,.6); round(head(d,3),4)
r <- localTests("dag{ X -> {M1 M2} -> Y }", d, "cis"); round(r[,1:2],4); r[p.adjust(r$p.value)<.05,1:2]
g <- dagitty( "dag{ x -> y ; x <-> m <-> y }" ); set.seed(123); d <- simulateSEM(g,.5,.5); round(confint(lm(y~x,d))["x",],3)
g <- dagitty("dag{{x1 x2 x3 x4} <- x <-> y -> {y1 y2 y3 y4}}"); latents(g) <- c("x","y")
sapply(c("within","between","epistemic"), function(t) nrow(vanishingTetrads(g,t))); nrow(vanishingTetrads(g))
