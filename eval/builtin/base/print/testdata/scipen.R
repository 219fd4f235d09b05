# scipen applies to every conversion of a number to a string, so that names and levels still match.
options(scipen = 999)
x <- c(100000, 1e-5, 1e15)
as.character(x)
paste(x)
c(x, "a")
table(x)
setNames(1:3, x)[as.character(1e5)]
factor(x) == 1e5
dput(x)
options(scipen = -3)
as.character(c(1, 10, 100.5))
options(scipen = 0)
as.character(x)

# Levels that just fit the width, and one character more
for (k in 58:59) print(factor("a", levels = c("a", "b", "c", strrep("x", k))))
