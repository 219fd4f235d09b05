# The maximal independent sets determine a graph. These are of the paper's last graph.
g <- ug(~ A:C + A:D:E + B:C + B:E + F)
sets <- amis(g)
sort(sapply(sets, function(s) paste(sort(s), collapse = "")))
v <- LETTERS[1:6]
identical(as(ugFromAmis(sets), "matrix"), as(g, "matrix")[v, v])
amis(ug(~ a + b))
edgeNames(ugFromAmis(list("a", "b")))
