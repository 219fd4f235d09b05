fails <- function(code) inherits(try(code, silent = TRUE), "try-error")

# exists does not evaluate an argument, and get refuses a missing one.
(function(x) exists("x"))(stop("forced"))
fails((function(x) get("x"))())

# return inside on.exit replaces the result.
(function() { on.exit(return(2)); 1 })()
(function() { on.exit(2); 1 })()

e <- list2env(list(a = 1))
lockEnvironment(e)
fails(rm("a", envir = e))

unlist(list(factor("a"), list(factor("b"), factor("a"))))
unlist(list(factor("a"), list(2L)))
x <- list(1, 2)
x[5] <- NULL
length(x)

c(is.numeric(Sys.time()), is(1, "vector"), is(diag(2), "numeric"), is(1L, "numeric"))
as.expression(c(1, 3))
c(fails(inherits(1, NULL)), fails(as.call(list())), fails(as.function(list(1, 2))), fails(conditionMessage(list())))
fails(class(x) <- "matrix")
"PATH" %in% names(Sys.getenv())
