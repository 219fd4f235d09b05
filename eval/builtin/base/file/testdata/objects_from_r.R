objects <- readRDS("data/objects.rds")
copy <- unserialize(serialize(objects, NULL))
identical(copy[names(copy) != "dots"], objects[names(objects) != "dots"])
sapply(copy[c("general", "symmetric", "pattern", "triplet", "graph")], function(g) length(getCliques(g)))
as.matrix(copy$symmetric)
dim(copy$large)
E(copy$graph)$weight
as.numeric(copy$small)
as.character(copy$id + 1L)
as.character(sort(copy$id))
copy$id == "9007199254740992"
copy$deferred
copy$dots()
