library(dagitty)
g <- dagitty('dag { bb="0,0,1,1"
"Birth weight" [pos="0.5,0.3"]
Defect [latent,pos="0.3,0.1"]
Mortality [outcome,pos="0.8,0.5"]
Smoking [exposure,pos="0.1,0.5"]
"Birth weight" -> Mortality
Defect -> "Birth weight"
Defect -> Mortality
Smoking -> "Birth weight"
Smoking -> Mortality }')
print(g); names(g); latents(g); adjustmentSets(g); adjustmentSets(g, effect="direct")
paths(g, Z="Birth weight"); coordinates(g); class(g); is.dagitty(g)
adjustedNodes(g); adjustedNodes(g) <- "Birth weight"; adjustmentSets(g); exogenousVariables(g)
str(impliedConditionalIndependencies("dag{a->b->c}")); children(g,"Smoking"); isAcyclic(g)
print(adjustmentSets("dag{x<-z->y}","x","y")[[1]]); unlist(adjustmentSets("dag{x<-a->b->y}","x","y"))
