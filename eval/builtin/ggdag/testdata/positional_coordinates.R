coordinates <- coords2df(list(X = c(a = 1, b = 2), Y = c(b = 4, a = 3)))
names(coordinates)
coordinates$x
coordinates$y
