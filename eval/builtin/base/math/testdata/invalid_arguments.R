print_error <- function(code) writeLines(tryCatch({ code; "no error" }, error = conditionMessage))
print_error(bitwAnd(TRUE, 1L))
print_error(complex(modulus = NULL))
print_error(.approxfun(c(2, 1), 1:2, 1, 1L, NA, NA, 0))
