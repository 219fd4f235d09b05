# Text that a spreadsheet would run as a formula is escaped, and reads back unchanged
formulas <- c("=1+2", "+A1", "-2+3", "@SUM(A1)", "\t=1", "-1+cmd|x!A0", "'=1", "''+A1", '="a","b"')
levels <- c("+", "-", "++", "+/-", "=", "-1 to 0", "-1 to -0.5", "-1.5e-3", "+5%", "-2 SD", "'tis", "a=b")
answers <- data.frame(`=x` = c(formulas, levels), n = -1, check.names = FALSE)
withCallingHandlers(write.csv(answers, row.names = FALSE), message = function(m) {
  cat(conditionMessage(m))
  invokeRestart("muffleMessage")
})
write.table(answers[1, ], sep = ",")
rownames(answers)[1] <- "=row"
is_restored <- function(writer, reader, ...) suppressMessages({
  writer(answers, "answers.csv")
  identical(reader("answers.csv", ...)[["=x"]], answers[["=x"]])
})
is_restored(write.csv, read.csv, check.names = FALSE)
rownames(read.csv("answers.csv", row.names = 1))[1]
is_restored(write.csv2, read.csv2, check.names = FALSE, colClasses = "character")
is_restored(write_csv, read_csv)
is_restored(write_csv2, read_csv2)
is_restored(write_tsv, read_tsv)
is_restored(write.table, read.table, check.names = FALSE)
