message_of <- function(code) writeLines(tryCatch({ code; "no error" }, error = conditionMessage))
message_of(stack(list(a = 1, b = 2), select = 3))
message_of(summary(function(x) x))
message_of(print.by(1:2))
