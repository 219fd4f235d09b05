# Raw survey data: a constant column, an unused level, a measurement
print_conditions <- function(expr) invisible(withCallingHandlers(
  tryCatch(expr, error = function(e) cat("Error:", conditionMessage(e), "\n")),
  message = function(m) { cat(conditionMessage(m)); invokeRestart("muffleMessage") }))
people <- as.data.frame(UCBAdmissions)
with_country <- cbind(Country = "US", people)
formula(stepwise(dmod(~ .^., people), k = 8))
formula(print_conditions(stepwise(dmod(~ .^., with_country), k = 8)))
formula(print_conditions(stepwise(dmod(~ .^., with_country), k = 8, type = "unrestricted")))
formula(print_conditions(stepwise(dmod(~ Country:Admit + Gender, with_country), fixin = ~ Country:Admit)))

five_departments <- subset(people, Dept != "F")
print_conditions(anova(dmod(~ Admit + Dept, five_departments), dmod(~ Admit:Dept, droplevels(five_departments))))
print_conditions(dmod(~ .^., cbind(people, Remarks = NA_character_)))
print_conditions(dmod(~ mpg + cyl, mtcars))

m <- dmod(~ Admit:Dept + Gender:Dept, people)
print_conditions(step(m))
predict(m, "Admit", newdata = data.frame(Dept = c("A", "F")), type = "distribution")$pred$Admit
proportions(xtabs(Freq ~ Dept + Admit, people), 1)[c("A", "F"), ]
identical(ciTest(~ Admit + Gender + Dept, data = people)$p.value, ciTest(people, ~ Admit + Gender + Dept)$p.value)
