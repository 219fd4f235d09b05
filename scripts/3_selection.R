# Choosing a model by tests of mutual conditional independence

# This follows Gauraha and Parui (2020), "Mutual conditional independence and
# its applications to model selection in Markov networks", Annals of
# Mathematics and Artificial Intelligence 88, 951-972.

## Independent sets

# A set of nodes with no edge inside is called independent. The maximal ones
# determine the graph, just as the cliques do.
g <- ug(~A:C + A:D:E + B:C + B:E + F)
plot(g)
words <- function(sets) sort(sapply(sets, function(s) paste(sort(s), collapse = "")))
words(amis(g))
words(get_cliques(ugFromAmis(amis(g))))

# The members of such a set are mutually independent given all the other nodes.
# For a positive distribution, that is as strong as any other Markov property.
independencies(g, "mutual")
all(implies(independencies(g, "mutual"), independencies(g, "local"), "graphoid"))

## One test for a whole set

# The paper calls the six risk factors of the reinis data A to F.
data(reinis)
setNames(names(dimnames(reinis)), LETTERS[1:6])
names(dimnames(reinis)) <- LETTERS[1:6]

# The test has a closed form. Complete independence is far from the data,
mciTest(reinis, LETTERS[1:6])

# but A, B and F may well be independent given the rest. That clears three
# pairs at once, and the search need never look at them.
mciTest(reinis, c("A", "B", "F"))

## Forward selection

# Start with no edges. Each round accepts the sets that pass the test, adds the
# most significant edge inside a set that fails, and splits that set in two.
selected <- mciForward(reinis, trace = TRUE)
selected$steps
words(terms(selected))
words(selected$amis)
plot(selected)

# The graph is not decomposable, so a search among those could not find it.
explain(is.triangulated(as.igraph(selected)))

## Against the classical search

# That one scores every missing edge at every step.
edges <- nrow(selected$steps)
c(mutual = selected$fits, classical = sum(choose(6, 2) - 0:edges))

# A looser level adds more edges. paper_claim.R, beside this script, compares
# the two searches on larger models.
words(terms(mciForward(reinis, alpha = 0.25)))
