# Calls with invalid arguments fail as they do in R.
suppressMessages(library(gRim))
raises_error <- function(expr) inherits(try(capture.output(print(expr)), silent = TRUE), "try-error")
m <- dmod(~Hair:Eye + Hair:Sex, HairEyeColor)
c(raises_error(getEdges(m[-1])), raises_error(getEdges(m[0])), raises_error(testadd(m, ~Eye:Sex, details = NA)))
c(raises_error(parse_gm_formula(~.^2, 2.5)), raises_error(mmod(~Species:Petal.Length, iris, details = NA)))
