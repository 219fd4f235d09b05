# An argument that cannot be evaluated yet does not stop a function from being saved.
make <- function(a, b = stop("unused"), ...) function(x) x + a + sum(...)
f <- make(later, , also)
saveRDS(f, "f.rds")
later <- 10
also <- 100
readRDS("f.rds")(1)

e <- list2env(list(a = 1))
lockEnvironment(e)
environmentIsLocked(unserialize(serialize(e, NULL)))

library(readr)
read_delim(I("n;m\n1'234.5;1"), ";", locale = locale(grouping_mark = "'"), show_col_types = FALSE)$n

# A function that a built-in created is also saved completely.
unserialize(serialize(colorRampPalette(c("red", "blue")), NULL))(3)
