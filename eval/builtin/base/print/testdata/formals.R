invisible(print.listof(list(a = 1:2, b = "x"), nl = FALSE))
c(noquote("a"), list("b"), recursive = TRUE)
shQuote('a "b" %c', "cmd2")
