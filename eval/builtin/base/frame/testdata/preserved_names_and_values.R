# Here R drops a name or a value, so the expected output is not R's.
d <- data.frame(f = factor(c("u", "v")), s = c("x", "y"))
rbind(d, list("new", "z"))
rbind(data.frame(a = 1:2), Total = 3)
rbind(data.frame(a = numeric(), b = character()), list(1, "x"))
d[1, "s"] <- factor("label")
d
tryCatch(d[1, ] <- c("u", "x", "extra"), error = conditionMessage)
wide <- data.frame(y.1 = 1, x.1 = 2, y.2 = 3, x.2 = 4)
reshape(wide, direction = "long", varying = 1:4, v.names = c("y", "x"))
ftable(table(dose = c(1, 1, 2)))
