cars <- with(mtcars, table(cyl, gear))
cars[1, ]
cars["4", , drop = FALSE]
print(cars, zero.print = ".")
print(proportions(cars, "cyl"), digits = 2)
marginSums(Titanic, c("Survived", "Sex"))
typeof(margin.table(cars, 1))
addmargins(cars)
addmargins(cars, 2, list(list(Total = sum, max)))
addmargins(cars, FUN = mean)
aperm(UCBAdmissions, c("Dept", "Gender", "Admit"))[, , 1]
as.table(matrix(1:4, 2))
head(as.data.frame(cars, responseName = "n"), 4)
