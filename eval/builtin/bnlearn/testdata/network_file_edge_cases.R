# Names and values that gRain and bnlearn alter, drop or cannot read.
print_error <- function(expr) cat(tryCatch({ expr; "no error" }, error = conditionMessage, warning = conditionMessage), "\n")
setwd(tempdir())
cases <- data.frame(`blood sugar` = cut(c(1, 2, 2, 3), 0:3), mood = factor(c('"fine"', "très mal", "très mal", '"fine"')), check.names = FALSE)
fit <- bn.fit(model2network("[blood sugar][mood|blood sugar]"), cases)
print_error(write.bif("a.bif", fit))
writeLines(readLines("a.bif"))
identical(coef(read.bif("a.bif")), coef(fit))
suppressWarnings({write.dsc("a.dsc", fit); write.net("a.net", fit)})
identical(read.dsc("a.dsc"), read.net("a.net"))
querygrain(loadHuginNet("a.net"), "mood")

# Files in Windows encoding, and compressed files.
lines <- readLines("a.bif")
writeLines(c("\ufeff// saved on Windows", lines), "b.bif", sep = "\r\n")
identical(read.bif("b.bif"), read.bif("a.bif"))
write.bif(gzfile("c.bif.gz"), bn.fit(model2network("[A]"), learning.test["A"]))
read.bif("c.bif.gz")$A$prob
writeLines(lines, file("d.bif", encoding = "windows-1252"))
print_error(read.bif("d.bif"))
identical(read.bif(file("d.bif", encoding = "windows-1252")), read.bif("a.bif"))

# A failed write preserves the existing file.
print_error(write.bif("a.bif", bn.fit(model2network("[A]"), gaussian.test["A"])))
print_error(write.bif("a.bif", bn.fit(model2network("[A]"), data.frame(A = factor(c("", "x"))))))
print_error(write.bif("a.bif", bn.fit(model2network("[A]"), data.frame(A = addNA(factor(c(NA, "x")))))))
identical(readLines("a.bif"), lines)
writeLines(head(lines, -2), "e.bif")
print_error(read.bif("e.bif"))
print_error(loadHuginNet(system.file("absent.net", package = "gRain")))

# Conditional tables are derived for a network that has none, or that has absorbed evidence.
joint <- function(net, nodes) tabPerm(querygrain(net, nodes, type = "joint"), nodes)
net <- grain(ug(~Hair:Eye + Eye:Sex), data = HairEyeColor)
saveHuginNet(net, "f.net")
all.equal(joint(loadHuginNet("f.net"), c("Hair", "Eye", "Sex")), joint(net, c("Hair", "Eye", "Sex")))
net <- absorbEvidence(setEvidence(loadHuginNet("f.net"), "Sex", "Male"))
saveHuginNet(net, "g.net")
all.equal(joint(loadHuginNet("g.net"), c("Hair", "Eye")), joint(net, c("Hair", "Eye")))

write.dot("a.dot", fit)
identical(readLines("a.dot"), unclass(toDot(fit)))
