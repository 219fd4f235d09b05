# The margins alone give the fit that the full table gives.
data(reinis)
cycle <- list(c("smoke", "mental"), c("mental", "phys"), c("phys", "systol"), c("systol", "smoke"))
margins <- lapply(cycle, function(set) tabMarg(reinis, set))
margin_fit <- effloglin(margins, cycle, fit = TRUE, eps = 1e-9, iter = 100, print = FALSE)
table_fit <- effloglin(reinis, cycle, fit = TRUE, eps = 1e-9, iter = 100, print = FALSE)
c(margin_fit$nparm, margin_fit$df)
all.equal(margin_fit$logL, table_fit$logL)
all.equal(margin_fit$fit, table_fit$fit)
tryCatch(effloglin(margins, list(c("smoke", "phys"))), error = conditionMessage)
margins[[2]][1] <- 0
tryCatch(effloglin(margins, cycle), error = conditionMessage)
