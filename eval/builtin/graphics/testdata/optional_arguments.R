pdf(NULL)
str(boxplot.stats(c(1, 2, 3, 4, 50), do.conf = FALSE, do.out = FALSE))
boxplot(breaks ~ wool + tension, warpbreaks, sep = "/", lex.order = TRUE, plot = FALSE)$names
c(nclass.FD(faithful$eruptions), nclass.FD(faithful$eruptions, digits = 1))
length(colors(distinct = TRUE))
adjustcolor(c("red", "steelblue"), offset = c(0.1, 0.2, 0.3, -0.4))
adjustcolor("steelblue", transform = diag(4)[c(2, 3, 1, 4), ])
