# Arguments that R passes through ... match by position and by prefix.
a <- data.frame(id = 1:2, x = 3:4)
b <- data.frame(id = 2:3, x = 5:6)
merge(a, b, "id", suff = c("1", "2"))
subset(a, id > 1, x)
subset(a, sel = id)
as.data.frame(1:2, c("u", "v"))
stack(a, x)
levels(stack(list(a = 1, b = integer()), TRUE)$ind)

# The subscripts are the formals i and j.
a[1]
a[1, ]
a[, 1, FALSE]
suppressWarnings(a[j = 2, i = 1])
`[<-`(a, 1, 2, value = 0L)

d <- data.frame(f = factor(c("a", "b", "c")), s = c("x", "yyy", "z"))
format(d, justify = "left")$s
levels(droplevels(d, exclude = "a")$f)
sum(data.frame(a = c(1, NA)), na.rm = TRUE)
m <- matrix(1:4, 2, dimnames = list(c("a", "a"), NULL))
as.data.frame(m, make.names = NA)
inherits(try(suppressWarnings(as.data.frame(m, make.names = FALSE)), silent = TRUE), "try-error")
