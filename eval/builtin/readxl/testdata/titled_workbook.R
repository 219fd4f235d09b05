# A title is skipped, and an empty row between cases is a row of missing values
titled <- read_excel("data/survey.xlsx", "titled")
clean <- read_excel("data/survey.xlsx", "clean")
is_empty <- rowSums(!is.na(titled)) == 0
sum(is_empty) == 1 && identical(as.list(titled[!is_empty, ]), as.list(clean))
