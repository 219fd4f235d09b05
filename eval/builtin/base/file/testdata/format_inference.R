# Each export format gives the same result as the clean file, or an error that names the fix
saved <- function(...) { writeLines(c(...), "saved.csv"); "saved.csv" }
told <- function(expr) withCallingHandlers(
  tryCatch(expr, error = function(e) cat("Error:", conditionMessage(e), "\n")),
  message = function(m) { cat(conditionMessage(m)); invokeRestart("muffleMessage") },
  warning = function(w) { cat("Warning:", conditionMessage(w), "\n"); invokeRestart("muffleWarning") })
clean <- read.csv(saved("smoke,n,rate", "yes,12,0.5", "no,30,2.25"))
same <- function(..., reader = read.csv) identical(told(reader(saved(...))), clean)
same("smoke;n;rate", "yes;12;0,5", "no;30;2,25")
same("smoke\tn\trate\r", "yes\t12\t0.5\r", "no\t30\t2.25\r")
same("sep=;", "smoke;n;rate", "yes;12;0.5", "no;30;2.25")
told(read.csv(saved("smoke,n,rate", 'yes,12,"0,5"', 'no,30,"2,25"'))$rate)
same("Car workers,,", ",,", "smoke,n,rate", "yes,12,0.5", "no,30,2.25", ",,")
same("smoke,n,rate", "yes,12,0.5,", "no,30,2.25,")
same("smoke,n,rate", "yes,12,0.5", "no,30,2.25", reader = read.csv2)
same("Car workers in 1981", "", "smoke n rate", "yes 12 0,5", "no 30 2,25", reader = function(f) read.table(f, header = TRUE))

# Explicit arguments take precedence
dim(read.csv(saved("a;b", "1;2"), sep = ","))
read.csv(saved("a;b", "1,5;2"), sep = ";", dec = ".")$a

# Ambiguous input is an error
told(read.csv(saved("a;b", "1,234;2")))
told(read.csv(saved("weight", "61,5", "70,25")))
told(read.csv(saved("weight, kg;n", "61,5;2")))
told(read.table(saved("blood pressure n", "high 12", "low 30", "high 4"), header = TRUE))
told(read.csv(saved("a,b", '1,"open', "2,3")))
told(read.csv(saved("a,b", rep("1,2", 5), "1,2,3")))
told(write.csv(clean, "saved.csv", append = TRUE))

# A point that groups thousands is not read as a decimal mark
told(read.csv(saved("n;rate", "12;0,5", "1.300;2,25")))$n
told(read.csv(saved("n;rate", "12;5", "1.300;2")))$n

# A second valid reading is reported
dim(told(read.csv(saved("a,b;c", "x,y;z"))))
dim(told(read.csv(saved("Survey, 1981", "", "x,y", "1,2", "3,4"))))

# Likely data-entry errors are reported
nrow(told(read.csv(saved("smoke,age", "yes,31", "Yes,n/a", "no ,45", "no,52"))))
read.csv(saved("nail,n", '2" steel,4', '3" brass,5'))
nrow(told(read.csv(saved("smoke,age", rep(c("yes,31", "no,45"), 5), ",52"))))
