# Reading and building calls, and the frames they run in
dots <- function(...) sapply(match.call(expand.dots = FALSE)$..., deparse)
dots(a + 1, k = b)
(function(...) missing(...))()
(function(...) c(hasArg(k), hasArg(j)))(k = 1)
e <- quote(f(a, 2))
names(e)[3] <- "k"
e
power <- 2
bquote(function(x, p = .(power)) x^p)
outer_call <- function() { z <- 3; inner_call() }
inner_call <- function() c(eval(quote(z), sys.parent()), dynGet("z"), length(sys.frames()))
outer_call()
c(typeof(mean), typeof(sum), typeof(`if`))
area <- function(x) UseMethod("area")
area.disc <- print.disc <- print.summary.disc <- function(x) NULL
methods(area)
methods(class = "disc")
dput(c(a = 1, b = 2), control = NULL)
identical(0, -0, num.eq = FALSE)
