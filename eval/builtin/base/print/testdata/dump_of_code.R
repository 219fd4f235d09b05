# dump quotes the code inside a value, so that reading it back does not run it
counts <- xtabs(~ am, mtcars)
parts <- list(name = quote(a), call = quote(f(x)), code = expression(g(y)))
dump(c("counts", "parts"), "")
file <- tempfile()
dump("parts", file)
original <- parts
source(file)
identical(parts, original)
