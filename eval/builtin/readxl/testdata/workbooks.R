# Sheets, ranges and the types of cells
library(readxl)
excel_sheets("data/survey.xlsx")
str(as.data.frame(read_excel("data/survey.xlsx", "clean")))
as.data.frame(read_excel("data/survey.xlsx", range = "titled!B3:C5"))
as.data.frame(read_xlsx("data/survey.xlsx", 1, n_max = 2, col_types = c("numeric", "skip", "text", "numeric", "skip")))
as.data.frame(read_excel("data/survey.xlsx", 1, skip = 3, col_names = FALSE, na = "no"))
