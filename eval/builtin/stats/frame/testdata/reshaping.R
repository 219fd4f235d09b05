stacked <- stack(list(a = 1:2, b = 3:4))
stacked
unstack(stacked)

wide <- data.frame(id = c("p", "q"), age = c(30, 40), x.1 = 3:4, y.1 = 0, x.2 = 5:6, y.2 = 1)
long <- reshape(wide, direction = "long", varying = 3:6)
long
reshape(long)
reshape(wide, direction = "long", varying = list(c("x.1", "x.2")), v.names = "x",
        times = c("before", "after"), timevar = "when", drop = c("y.1", "y.2"))
reshape(as.data.frame(UCBAdmissions[, , 1:2]), direction = "wide", idvar = c("Gender", "Dept"), timevar = "Admit")
