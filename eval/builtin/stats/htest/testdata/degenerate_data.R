# Unused levels, empty margins, constant data and infinite values
capture_condition <- function(code) tryCatch(code, condition = conditionMessage)
before <- factor(c("no", "no", "yes", "yes"))
after <- factor(rep("no", 4), c("no", "yes"))
mcnemar.test(before, after)
fisher.test(before, after)$p.value
capture_condition(chisq.test(before, after))
empty <- rbind(c(3, 0, 5), c(4, 0, 9))
capture_condition(chisq.test(empty, simulate.p.value = TRUE))
suppressWarnings(chisq.test(empty, simulate.p.value = TRUE))
x <- c(1.2, 3.4, 2.2, 5.1, NA, 4)
y <- c(2, 3.3, NA, 7, 1, 9)
capture_condition(t.test(x, mu = NA))
capture_condition(t.test(x, paired = TRUE))
t.test(data.frame(x))$statistic
suppressWarnings(t.test(c(0, 0, 0)))$p.value
var.test(c(x, Inf), y)$statistic
wilcox.test(c(1, Inf, 3), c(2, Inf, 1), paired = TRUE)$p.value
names(wilcox.test(x))
kruskal.test(ordered(cyl) ~ am, mtcars)
capture_condition(cor.test(mtcars$cyl, mtcars$gear, method = "kendall"))
suppressWarnings(cor.test(1:5, rep(1, 5), method = "kendall"))
cor.test(x * 1e-8, y * 1e8)$p.value
mantelhaen.test(HairEyeColor)
