# A search by tests names the source of a p-value that is not from the chi-squared distribution.
set.seed(2)
cases <- as.data.frame(replicate(4, factor(sample(3, 150, TRUE)), simplify = FALSE), col.names = letters[1:4])
trace <- capture.output(model <- stepwise(dmod(~.^., cases), criterion = "test", details = 1, steps = 1))
grepl("(from ", grep("Edge deleted", trace, value = TRUE), fixed = TRUE)
