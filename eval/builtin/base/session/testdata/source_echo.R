# The echo of source
path <- tempfile()
writeLines(c("# first", "x <- 1L # one", "", "f <- function(a) {", "a+1}", "x; x + 1",
  paste0("z <- c(", paste(1001:1050, collapse = ","), ")"), "s <- 'a string of some length'", "", "# last"), path)
source(path, echo = TRUE)
source(path, echo = TRUE, spaced = FALSE, prompt.echo = "R> ", continue.echo = ".. ", max.deparse.length = 20)
source(path, echo = TRUE, width.cutoff = 100, max.deparse.length = Inf, deparseCtrl = "keepInteger")
source(path, echo = TRUE, keep.source = TRUE)
source(exprs = expression(1 + 1, x), echo = TRUE)
