g <- dagitty("dag { x [exposure] y [outcome] x -> m -> y; x <- z -> y; m -> w; x <- a -> c <- b -> y }")
explain(isAdjustmentSet(g, c()))$witness
explain(isAdjustmentSet(g, "z"))$witness
explain(isAdjustmentSet(g, c("z", "c")))$witness
explain(isAdjustmentSet(g, c("z", "m")))$witness
explain(isAdjustmentSet(g, c("z", "w")))$witness
explain(adjustmentSets(g))$witness
explain(adjustmentSets(g, effect = "direct"))
explain(adjustmentSets("dag { u [latent] x <- u -> y; x -> y }", "x", "y"))$witness
explain(adjustmentSets("dag { x -> y }", "x", "y"))$witness
explain(adjustmentSets("pdag { x -- y }", "x", "y"))
explain(isAdjustmentSet("dag { s [selected] x -> y; y <- z -> s }", c(), "x", "y"))

explain(instrumentalVariables("dag { i -> x -> y; x <-> y; i <- z -> y; x -> m -> y; k }", "x", "y"))$witness
explain(instrumentalVariables("dag { i -> x -> y; x <-> y; i -> y }", "x", "y"))$witness
try(explain(isAdjustmentSet(g, "nowhere")), silent = TRUE) |> inherits("try-error")
