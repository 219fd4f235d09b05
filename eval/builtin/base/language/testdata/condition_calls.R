# The call and class that a condition carries
fit <- function(x, ...) UseMethod("fit")
fit.default <- function(x, ...) if (x < 0) stop("negative") else match.call()
fit(1, k = 2)
tryCatch(fit(-1), error = print)
tryCatch(lapply(1:2, function(i) stop("at ", i)), error = print)
tryCatch(stop("direct"), error = print)
cat(try(stop("direct"), silent = TRUE))
geterrmessage()
tryCatch((function() as.numeric("a"))(), warning = print)
tryCatch(list(1)[[2]], error = class)
tryCatch(mean[1], error = print)
tryCatch(stopifnot(exprs = { 1 < 2; all(1:3 > 2) }), error = print)
callCC(function(exit) { exit("left"); "stayed" })

conditionMessage.not_chordal <- function(c) paste(c$message, toString(c$cycle))
e <- errorCondition("no chord in", cycle = 1:4, class = "not_chordal")
e
cat(try(stop(e), silent = TRUE))
