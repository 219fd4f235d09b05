# Descriptions of the attached packages, and standards for sizes
sessionInfo()$basePkgs
suppressMessages(library(gRim))
names(sessionInfo()$otherPkgs)
sessionInfo("ggm")$otherPkgs$ggm$Version == packageVersion("ggm")
installed.packages()["stats", "Version"] == getRversion()
packageDescription("stats", fields = c("Package", "Version"))$Package
packageDescription("stats", fields = "Undefined")
is.list(packageDescription("stats", fields = "Version", drop = FALSE))
print(numeric_version("1.2"), quote = TRUE)
size <- object.size(numeric(1e4))
sapply(c("auto", "SI", "IEC"), function(standard) format(size, units = "auto", standard = standard))
c(format(size, "MiB"), format(size, "Kb", "SI"), format(size, "B", "IEC"), format(size, "KB", digits = 2))
tryCatch(format(size, "KiB", "SI"), error = conditionMessage)
print(size, quote = TRUE)
apropos("^sd$", where = FALSE)
apropos("^pi$", mode = "function")
unique_name <- 1
apropos("^unique_name$", where = TRUE)
