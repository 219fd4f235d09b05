age <- c(23, 35, 47, 51, 62, 35, NA, 18)
group <- cut(age, c(18, 35, 50, Inf), include.lowest = TRUE)
group
smoke <- factor(c(0, 1, 1, 0, 0, 1, 0, 1), levels = 0:1, labels = c("no", "yes"))
relevel(smoke, ref = "yes")
levels(group)[2:3] <- "older"
interaction(smoke, group, sep = ":", drop = TRUE)
split(age, smoke)
smoke[age > 50 & !is.na(age)] <- "yes"
c(is.factor(smoke), is.ordered(smoke), nlevels(addNA(group)))
grade <- ordered(c("low", "high", "mid"), levels = c("low", "mid", "high"))
grade[grade >= "mid", drop = TRUE]
max(grade)
c(smoke[1:2], factor("unknown"))
levels(reorder(c("a", "b", "a", "c"), c(5, 1, 7, 3)))
tryCatch(smoke + 1, warning = conditionMessage)
rle(as.integer(smoke))
ifelse(is.na(age), "missing", as.character(group))
for (limit in c(35, NA)) print(rbind(age < limit, age >= limit, as.integer(age) == limit, as.integer(age) != limit))
