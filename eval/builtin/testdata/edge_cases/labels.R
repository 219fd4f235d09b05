# A label with control characters is shown escaped, wherever it is printed.
label <- "a\033[2Jb\a"
y <- factor(c(label, "z", label, label))
d <- setNames(data.frame(y, y, y), c(label, "k", "l"))
g <- ug(list(c(label, "k")))
shown <- alist(print(y), table(d), print(d), summary(d), str(d), ftable(table(d)), setNames(list(1), label), print(g), V(g), rip(g), factorization(g),
               summary(dmod(~ .^., d)), stepwise(dmod(~ .^., d), details = 2), ciTest(d), summary(lm(1:4 ~ k, d)),
               querygrain(grain(dag(list(label, c("k", label))), data = d)))
for (code in shown) {
  text <- capture.output(eval(code))
  cat(format(code[[1]]), "is escaped:", !any(grepl("[\033\a]", text)), "\n")
}
ftable(table(d[2:3]))

# What a script writes on purpose is left alone.
utf8ToInt(capture.output(cat("\033\n")))
