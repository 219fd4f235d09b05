# A class of vectors that can be a column
percent <- function(x) structure(x, class = "percent")
format.percent <- function(x, ...) paste0(100 * unclass(x), "%")
`[.percent` <- function(x, i) percent(NextMethod())
as.data.frame.percent <- as.data.frame.vector
d <- data.frame(dose = 1:2, cured = percent(c(0.1, 0.25)))
d
d[2, ]
str(d)
