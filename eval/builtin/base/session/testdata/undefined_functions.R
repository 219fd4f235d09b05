# A function that R has and chordal lacks is not taken for a mistyped name
why <- function(code) writeLines(tryCatch(code, error = conditionMessage))
why(acf(1:5))
why(ggplot(iris))
why(kappa + 1)
