# Flattening a list and filling it again
start <- list(mean = c(x = 0, y = 0), cov = diag(2))
relist(1:6, start)
unlist(list(a = list(1, z = 2), b = list(1, z = 2, 3)))
hasName(start, c("mean", "m"))
getElement(start, "mean")
m <- matrix(1:2, 1, dimnames = list("r", NULL))
rownames(m) <- NULL
dput(m)
format.percent <- function(x, ...) paste0(100 * unclass(x), "%")
`[.percent` <- function(x, i) structure(NextMethod(), class = "percent")
str(structure(c(0.1, 0.25), class = "percent"))
