# Where column names and row names come from.
data.frame(1:2, `blood pressure` = 3, a = 1, a = 2)
data.frame(m = matrix(1:4, 2), n = cbind(a = 1:2), list(p = 1, q = 2))
data.frame(weight = c(ann = 61, bo = 80), group = "A")
data.frame(name = c("x", "y"), score = 1:2, row.names = "name")
data.frame(table(dose = c(1, 1, 2)), trial = 1)
as.data.frame(matrix(1:4, 2, dimnames = list(c("a", "a"), NULL)))
as.data.frame.matrix(UCBAdmissions[, , "A"])
expand.grid(dose = 1:2, sex = c("m", "f"))
levels(expand.grid(sex = c("m", "f"))$sex)
tryCatch(data.frame(a = 1:2, b = 1:3), error = conditionMessage)

# Lists, matrices and data frames as columns.
nested <- data.frame(id = 1:2, sets = I(list(letters, 2:3)))
nested$range <- cbind(low = 1:2, high = 3:4)
nested$more <- data.frame(p = c(0.5, 0.25), q = c("u", "v"))
nested
nested[2, ]
dim(nested)
