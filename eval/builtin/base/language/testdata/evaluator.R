x <- c(a=1.5,b=2); x; y <- x; y[2] <- 5; x; y
l <- list(a=1,b=list(c=2,d="x")); l$b$c[3] <- 4; m <- l; l$b$c[1] <- 0; m$b$c; l
f <- function(x, ..., n = 2) { on.exit(print("bye")); if (missing(x)) return("none"); c(x, ..., n) }
f(); f(1, 2, n = 3)
s <- 0; for (i in 1:10) { if (i == 3) next; if (i > 5) break; s <- s + i }; s
g <- function() { for (i in 1:3) tryCatch({ if (i == 2) next; if (i == 3) return("r"); print(i) }, finally = print("fin")); 0 }; g()
tryCatch(1 + "a", error = function(e) e)
withCallingHandlers({ warning("w"); 1:2+1:3 }, warning = function(w) { print(conditionMessage(w)); invokeRestart("muffleWarning") })
print.a <- function(x, ...) { print("A"); NextMethod() }
structure(1, class = c("a","b"))
Ops.m <- function(e1, e2) get(.Generic)(unclass(e1), unclass(e2)); structure(2, class="m") * 3
area <- function(o, ...) UseMethod("area"); area.default <- function(o, ...) 0; area(1)
M <- structure(1:6/7, dim = 2:3, dimnames = list(r = c("a","b"), c = NULL)); M; M[1,]; M[2,2] <- NA; M[,2:3]; M[M > .5]
structure(1:12, dim = c(2,3,2))
names(x)[2] <- "z"; x
quote(if (a) b else c(1, -2)); (function(x) substitute(x))(a+b)
switch("b", a=, b="ab", "z"); 1e5; 100000L; 1e-20; c(1.123456789, 123456.789); 5 %/% 2; -5 %% 3; 1/0
e <- new.env(); e$v <- 1:3; e$v[2] <- 10L; w <- e$v; e$v[1] <- 0L; w
h <- function(v) function() v; z <- c(1,2); z[1] <- 5; k <- h(z); k(); z[1] <- 6; k()
c(a=c(b=1,2), c=list(1), d=1:2)
1:30
(function(first, second) match.call())(sec = 2, 1)
