# Flat tables in printed layouts, or written by write.ftable
read.ftable(textConnection(c(
  "             Cured",
  "Site  Drug     yes  no",
  "north old       43 134",
  "      new       26 149",
  "south old       29  23",
  "      new       22  36")))
read.ftable(textConnection(c("Counts by dose", "old 4 5 6", "new 1 2 3")),
            skip = 1, row.var.names = "Drug", col.vars = list(Dose = c("low", "mid", "high")))
file <- tempfile()
write.ftable(ftable(UCBAdmissions), file)
all(as.table(read.ftable(file)) == UCBAdmissions)
