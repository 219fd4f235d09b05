# Marginalizing and conditioning. A latent common cause gives a bidirected edge, and selection an undirected edge.
D <- DAG(b ~ a + h, c ~ h, s ~ a + e)
SG(D, M = "h", C = "s")
RG(D, M = c("h", "e"), C = "s")
# A bidirected edge to an ancestor becomes a directed edge, and a is then adjacent to c.
instrument <- DAG(b ~ a + h, c ~ b + h)
SG(instrument, M = "h")
MAG(instrument, M = "h")
MarkEqMag(DAG(b ~ a + c), makeMG(bg = UG(~ a * b + b * c)))
MarkEqMag(DAG(b ~ a + c), UG(~ a * b + b * c))
RepMarDAG(UG(~ a * b + b * c + c * d + d * a))$verify
RepMarBG(DAG(b ~ a + c))$amat
msep(c("a", "x", "y", "b", "y", "z"), "x", "z", "y")
