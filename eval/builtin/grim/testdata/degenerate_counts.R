library(gRim)
print_message <- function(code) writeLines(tryCatch({ code; "no error" }, error = conditionMessage, warning = conditionMessage))
hair <- dmod(~ Hair:Eye + Sex, HairEyeColor)

print_message(dmod(~ Hair:Eey, HairEyeColor))
print_message(dmod(~ S + Age, Titanic))
print_message(dmod(~ Hair, HairEyeColor - 10))
print_message(dmod(~ Hair, HairEyeColor * NA))
print_message(dmod(~ Hair, HairEyeColor * 0))
print_message(dmod(~ a, 1:3))
print_message(dmod(list(), HairEyeColor))
print_message(dmod(dag(~ Hair:Eye), HairEyeColor))
print_message(dmod(ug(~ Hair:Height), HairEyeColor))
print_message(dmod(~ a:b, data.frame(a = factor(NULL), b = factor(NULL))))
print_message(testadd(hair, ~ Hair:Eye))
print_message(testdelete(hair, ~ Hair:Sex))
print_message(testdelete(hair, "Hair"))
print_message(testInEdges(hair, list(c("Hair", "Eye", "Sex"))))
print_message(update(hair, list(remove = ~ Hair:Eye)))
print_message(update(hair, list(drop.term = ~ Sex)))
print_message(stepwise(hair, criterion = "test", alpha = 2))
print_message(stepwise(hair, direction = "up"))
print_message(deviance(dmod(~ .^., HairEyeColor, fit = FALSE)))
print_message(anova(hair, dmod(~ .^., HairEyeColor + 1)))
print_message(compareModels(hair, dmod(~ Hair:Sex + Eye, HairEyeColor)))
print_message(ciTest(HairEyeColor, "Hair"))
print_message(ciTest(HairEyeColor, c("Hair", "Hair")))
print_message(ciTest(HairEyeColor / 7, method = "mc"))
print_message(ciTest_ordinal(HairEyeColor, statistic = "wilcoxon"))
print_message(mciTest(HairEyeColor, "Sex"))
print_message(loglin(HairEyeColor, list(1, 4)))
print_message(loglin(HairEyeColor, list(1, 2), start = 1:3))
print_message(loglm(~ Hair, as.data.frame(HairEyeColor)))

# With zeros in opposite corners, the estimate is only a limit.
corners <- array(c(0, 3, 4, 5, 6, 7, 8, 0), c(2, 2, 2))
print_message(dmod(~ .^2, corners))
print_message(testadd(dmod(~ 1:2 + 2:3, corners), ~ 1:3))
print_message(testdelete(suppressWarnings(dmod(~ .^2, corners)), ~ 1:3))

# A factor with one level has no parameters.
d <- data.frame(a = rep(c("x", "y"), c(30, 20)), b = rep(c("u", "v", "u", "v"), c(25, 5, 5, 15)), c = "same")
dmod(~ .^., d)$fitinfo$dimension[c("mod.dim", "df")]
ciTest(d, ~ a + c)
formula(forward(dmod(~ .^1, d), details = 0))
mciForward(d)$steps[1:2]

# Only the model's own variables decide which rows are complete.
d$a[1:3] <- NA
d$c[4:10] <- NA
tryCatch(dmod(~ a:b, d), message = function(m) cat(conditionMessage(m)))
nobs(suppressMessages(dmod(~ a:b, d)))

# The scale of the counts only scales the deviance.
sapply(c(1e-8, 1, 1e8), function(scale) round(deviance(dmod(~ .^2, HairEyeColor * scale)) / scale, 5))

# With no edge to test, the result is an empty table.
dim(testOutEdges(dmod(~ .^., HairEyeColor)))
formula(stepwise(dmod(~ Sex, HairEyeColor), direction = "both"))

print_message(ciTest_ordinal(prop.table(HairEyeColor), statistic = "kruskal"))
print_message(effloglin(HairEyeColor * 0, list(1:2)))
print_message(loglin(HairEyeColor, list(1, 2), eps = NA))
print_message(testadd(hair, ~ Hair:Sex, k = NA))
print_message(fit(replace(hair, "modelinfo", list(NULL))))

# Numbers in a list of generators are names, not positions.
sapply(modify_glist(list(c(2, 3), c(1, 2)), list(drop.edge = c(1, 2))), paste, collapse = "")
