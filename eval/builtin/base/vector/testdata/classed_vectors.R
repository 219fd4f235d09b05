# Functions that look at the kind of their argument
a <- tapply(c(2.5, 1, 4, 7), c("p","q","p","r"), sum)
merge(data.frame(g=c("p","r")), a, by.x="g", by.y=0)
unique(a); duplicated(a)
sapply(iris, is.integer); as.raw(c(-1, 255, 313))
strwrap(as.Date("2020-01-30")); print("a\"b\\c\té\n\001z")
for (width in c(10, 10.5, 11)) print(strwrap("abcd efghi jk", width))
