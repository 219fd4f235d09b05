# A date that starts with its day or month is not parsed as a date in the first century
tryCatch(as.Date("01/03/2026"), error = conditionMessage)
tryCatch(as.POSIXct("01-03-26 10:30", tz = "UTC"), error = conditionMessage)
as.Date(c("2026-03-01", "02/03/2026"))
as.Date("01/03/2026", format = "%d/%m/%Y")
as.numeric(as.Date("0001-03-20"))
