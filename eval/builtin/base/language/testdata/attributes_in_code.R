call("f", c(a = 1L), factor("u"), list(m = diag(2)), y ~ x)
deparse(factor("u"), control = "keepI")
deparse(matrix(1:2), control = "a")
parse(text = NA_character_)
