# Directed acyclic graphs and Bayesian networks

## 4.1 Factorizing over a DAG

# Each formula names a node and its parents. A cold night or an old battery can
# leave a car without power; then it does not start, and its owner is late.
morning <- DAG(power ~ cold + battery, start ~ power, late ~ start + traffic, traffic ~ cold)
drawGraph(morning)

# Without a directed cycle, the nodes have an order in which parents come first.
rownames(topSort(morning))

# The joint distribution has one factor for each node, given its parents.
factorization(morning)

# **Exercise.** If all six variables are binary, how many free parameters has
# the DAG, and how many has a table without restrictions?
c(dag = sum(2^colSums(morning)), saturated = 2^6 - 1)

## 4.2 d-separation

# Three nodes on a path form a chain, a fork or a collider. Conditioning on the
# middle one blocks the first two, and opens the third.
shapes <- list(chain = DAG(b ~ a, c ~ b), fork = DAG(a ~ b, c ~ b), collider = DAG(b ~ a + c))
sapply(shapes, function(g) c(marginally = dSep(g, "a", "c", NULL), given.b = dSep(g, "a", "c", "b")))

# A set d-separates two nodes if it blocks every path between them. The weather
# says nothing about the battery, until we learn that the car did not start.
dSep(morning, "cold", "battery", NULL)
explain(dSep(morning, "cold", "battery", "start"))

# **Exercise.** Does start separate battery from late? It blocks the directed
# path, and yet:
explain(dSep(morning, "battery", "late", "start"))

## 4.3 The moral graph

# Joining the parents of each node makes every factor a function of a complete
# set, so the distribution also factorizes over this undirected graph.
explain(moralize(morning))

# The new edges hide some independences. Moralizing only the ancestors of the
# nodes in question loses none, and is a second way to decide d-separation.
explain(dSep(morning, "battery", "late", c("start", "cold")))

# **Exercise.** A node's Markov blanket separates it from all other nodes. Show
# that for traffic it is the set of neighbours in the moral graph.
blanket <- names(which(moralize(morning)["traffic", ] == 1))
blanket
dSep(morning, "traffic", setdiff(rownames(morning), c("traffic", blanket)), blanket)

## 4.4 Markov equivalence

# The chain and the fork state the same independence, so no sample can tell
# them apart. The collider states another.
explain(MarkEqMag(shapes$chain, shapes$fork))
explain(MarkEqMag(shapes$chain, shapes$collider))

# The essential graph directs an edge only if all equivalent DAGs agree on it.
explain(essentialGraph(morning))

# **Exercise.** How many DAGs are equivalent to a directed path on five nodes?
# Without a collider there is one source, and it can be any node.
length(equivalentDAGs("dag { a -> b -> c -> d -> e }"))

## 4.5 A Bayesian network

# A network adds a table to each node. These probabilities are invented. The
# node's own state varies fastest, and then its first parent's.
yn <- c("yes", "no")
car <- grain(compileCPT(
  cptable(~cold, values = c(3, 7), levels = yn),
  cptable(~battery, values = c(2, 8), levels = c("old", "new")),
  cptable(~power | cold:battery, values = c(42, 58, 60, 40, 70, 30, 99, 1), levels = yn),
  cptable(~start | power, values = c(98, 2, 0, 100), levels = yn),
  cptable(~traffic | cold, values = c(5, 5, 2, 8), levels = c("heavy", "light")),
  cptable(~late | start:traffic, values = c(40, 60, 95, 5, 5, 95, 80, 20), levels = yn)))
querygrain(car, "late")

# A query needs no table of all the variables. It moralizes, triangulates, and
# passes small tables between the cliques.
explain(querygrain(car, "battery", evidence = list(late = "yes")))

# **Exercise.** The car does not start. Is the battery more or less likely to
# be old once we hear that the night was cold? One cause explains the other away.
old <- function(...) querygrain(car, "battery", evidence = list(...))$battery[["old"]]
round(c(prior = old(), stalled = old(start = "no"), cold = old(start = "no", cold = "yes"),
        mild = old(start = "no", cold = "no")), 3)

# **Exercise.** Check the propagation against the full joint table.
joint <- querygrain(car, type = "joint")
margin <- apply(joint, c("battery", "late"), sum)
all.equal(margin["old", "yes"] / sum(margin[, "yes"]), old(late = "yes"))

## 4.6 Estimating the tables

# The likelihood factorizes too, so each table is estimated on its own, by the
# relative frequencies of a node given its parents.
set.seed(1)
mornings <- simulate(car, 5000)
truth <- model2network("[cold][battery][power|cold:battery][start|power][traffic|cold][late|start:traffic]")
coef(bn.fit(truth, mornings)$traffic)
prop.table(xtabs(~traffic + cold, mornings), 2)

## 4.7 Learning the graph

# The PC algorithm removes an edge when a test finds a set that separates its
# ends, and then directs what those sets determine. This sample of 5,000 cases
# comes from a network on six variables.
byTests <- explain(pc.stable(learning.test))$answer

# Hill climbing instead changes one arc at a time while the BIC improves.
byScore <- explain(hc(learning.test))$answer

# **Exercise.** One result has A - B and the other A -> B. Do they disagree?
# Reversing that arc leaves the score unchanged: only the class is learned.
all.equal(score(byScore, learning.test), score(reverse.arc(byScore, "A", "B"), learning.test))
all.equal(cpdag(byScore), cpdag(byTests))

# **Exercise.** How many cases does the car's network need? Count the pairs of
# nodes at which the learned class differs from the true one.
sapply(c(n100 = 100, n1000 = 1000, n5000 = 5000), function(n) shd(hc(mornings[1:n, ]), truth))
