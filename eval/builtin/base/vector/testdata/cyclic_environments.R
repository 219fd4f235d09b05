e <- new.env(); e$self <- e; e$n <- 1
f <- new.env(); f$self <- f; f$n <- 1
all.equal(e, f)
f$n <- 2
isTRUE(all.equal(e, f))
