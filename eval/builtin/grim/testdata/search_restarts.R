# A backward search from more parameters than cases ends no worse than a forward search. gRim stalls.
set.seed(1)
list_edges <- function(m) sort(vapply(edgeList(ug(terms(m))), function(e) paste(sort(e), collapse = "-"), ""))
measurements <- matrix(rnorm(60 * 14), 60)
for (j in 2:14) measurements[, j] <- measurements[, j] + measurements[, j - 1] / 2
measurements <- as.data.frame(measurements)
factors <- as.data.frame(lapply(measurements, function(x) factor(x > 0)))
for (pair in list(list(dmod, factors), list(cmod, measurements), list(mmod, cbind(factors[1:3], measurements[4:9])))) {
  fit <- pair[[1]]
  for (type in c("decomposable", "unrestricted")) {
    forward_model <- stepwise(fit(~ .^1, pair[[2]]), k = log(60), direction = "forward", type = type)
    for (direction in c("backward", "both")) {
      m <- suppressMessages(stepwise(fit(~ .^., pair[[2]]), k = log(60), direction = direction, type = type))
      cat(m$fitinfo$bic <= forward_model$fitinfo$bic + 1e-6, "")
    }
  }
  cat("\n")
}
saturated <- dmod(~ .^., factors)
tryCatch(stepwise(saturated), message = function(m) cat(conditionMessage(m)))

# The restart respects fixin, even a chordless cycle, the edges of the start, and steps.
cycle <- list(c("V1", "V5"), c("V5", "V9"), c("V13", "V9"), c("V1", "V13"))
m <- suppressMessages(stepwise(saturated, fixin = cycle))
c(all(sapply(cycle, paste, collapse = "-") %in% list_edges(m)), isDecomposable(m), m$fitinfo$aic < 1500)
"V1-V2" %in% list_edges(suppressMessages(stepwise(update(saturated, list(dedge = ~ V1:V2)))))
length(list_edges(stepwise(saturated, k = 10, steps = 1)))

# An edge that cannot be tested is not reported as absent.
measurements$total <- measurements$V1 + measurements$V2
tryCatch(stepwise(cmod(~ .^1, measurements[c(1:3, 15)]), direction = "forward"), error = conditionMessage)
measurements$copy <- 2 * measurements$V1
attr(minForest(measurements[c("V1", "V2", "copy")]), "edges")[1, ]

identical(list_edges(mciForward(marks)), list_edges(mciForward(marks[5:1])))
