# The next method sees what a method's parameters hold when it is called
print.plain <- function(x, ...) {
  x <- unclass(x)
  NextMethod()
}
structure(1:2, class = "plain")

`[<-.positive` <- function(x, i, value) {
  value <- abs(value)
  NextMethod()
}
p <- structure(1:3, class = "positive")
p[2] <- -5L
unclass(p)

`$.strict` <- function(x, name) NextMethod() %||% stop("no field ", name)
s <- structure(list(size = 1), class = "strict")
s$size
tryCatch(s$weight, error = conditionMessage)

Math.degrees <- function(x, ...) {
  x <- unclass(x) * pi / 180
  NextMethod()
}
sin(structure(30, class = "degrees"))

# A default is not passed on
power <- function(x, ...) UseMethod("power")
power.plain <- function(x, n = 1, ...) NextMethod()
power.default <- function(x, n = 2, ...) n
power(structure(1, class = "plain"))
power(structure(1, class = "plain"), 5)

Ops.sided <- function(e1, e2) .Method
w <- structure(1, class = "sided")
w + 1
1 + w
