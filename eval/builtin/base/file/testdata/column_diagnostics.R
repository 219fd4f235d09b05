# Each spreadsheet artefact is reported once, with a suggested conversion
saved <- function(...) { writeLines(c(...), "saved.csv"); "saved.csv" }
told <- function(expr) invisible(withCallingHandlers(expr,
  message = function(m) { cat(conditionMessage(m)); invokeRestart("muffleMessage") },
  warning = function(w) { cat("Warning:", conditionMessage(w), "\n"); invokeRestart("muffleWarning") }))
told(read.csv(saved("a,b,smoke,cough", "1,n/a,yes,no", "n/a,0,n/a,n/a", "0,0,no,yes")))
told(read_csv(saved("a,b", "1,?", "?,2"), show_col_types = FALSE))
told(read.csv(saved("smoke", "yes", "Yes", "no", "yes ", "NO")))
told(read.csv(saved("n, smoke", "1, yes", "2, no")))

# Each suggested conversion returns the numbers.
x <- told(read.csv(saved("income", '"1,200.5"', '"-35,000"', "980.75")))$income
as.numeric(gsub("[^0-9.-]", "", x))
x <- told(read.csv2(saved("id;income", "1;1.200,5", "2;-35.000", "3;980,75")))$income
as.numeric(sub(",", ".", gsub("[^0-9,-]", "", x)))
x <- told(read.csv2(saved("id;income", "1;1 200,5", "2;35 000")))$income
as.numeric(sub(",", ".", gsub("[^0-9,-]", "", x)))
x <- told(read.csv(saved("weight;income", "61.5;1200,5", "70;980,75"), sep = ";"))$income
as.numeric(sub(",", ".", x))

told(read.csv(saved("region,n,rate", "north,12,0.5", "south,30,0.25", "west,7,1", "Summe,49,")))
names(told(read.csv(saved("smoke,n,,", "yes,12,,", "no,30,,"))))

# These produce no diagnostic.
told(read.csv(saved("region,n,m", "north,1,5", "south,2,1", "west,3,1", "east,6,2")))
told(read.csv(saved("day,address", "01.03.2026,10.0.0.1", "02.03.2026,10.0.0.2")))
names(told(read.csv(saved("smoke,note,", "yes,,a", "no,,"))))
names(told(read.csv(saved("smoke,n,", "yes,12,"), colClasses = c(NA, NA, NA))))
