# Arguments that could slip through `...` take effect, as in R.
suppressMessages(library(igraph))
fit <- lm(mpg ~ wt, mtcars)
print(anova(fit), eps.Pvalue = 0.01)
print(summary(fit), dig.tst = 1)
format(as.difftime(90, units = "mins"), with.units = FALSE)
as.matrix(make_ring(3), "edgelist")
print(ls.str(list2env(list(a = list(b = list(c = pi))))), max.level = 2, digits = 5)
sweep(data.frame(a = 1:2, b = 3:4), 2, 1:2)
readr::read_delim(I('x;y\n"a""b";""\n'), ";", escape_double = FALSE, show_col_types = FALSE)$x
