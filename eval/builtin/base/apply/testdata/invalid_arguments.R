message_of <- function(code) writeLines(tryCatch({ code; "no error" }, error = conditionMessage))
message_of(Map(c, 1:2, function(x) x))
message_of(outer(factor(c("u", "v")), 1:2))
message_of(tapply(1:2, 1:2, mean, default = 1:2))
