dates <- as.Date("2024-02-03") + c(0, 1, 3, 7)
times <- as.POSIXct("2024-02-03 10:30:01.256", tz = "UTC") + 0:3
fields <- as.POSIXlt(times)
print(dates, max = 2)
print(times, max = 2)
print(times[1], digits = 2)
c(as.character(times[1], digits = 0), as.character(times[1], 2), as.character(times[1], OutDec = ","))
format(fields[1], "", TRUE)

as.difftime(c(a = "0:3:20", b = "11:23:15"))
as.difftime(c("3:20", "23:15"), "%H:%M")
as.difftime("0:30:00", units = "hours")

fields[2, "sec"] > 2
fields[, "min"]
fields[[2]]
fields[2, "hour"] <- 5L
fields[3] <- times[1]
sort(fields, TRUE)
diff(dates, 2)
diff(diff(dates), 2)
max(c(dates, NA), na.rm = TRUE)
durations <- diff(dates)
durations[2] <- as.difftime(1, units = "weeks")
durations
durations[] <- 0
durations

# Positional arguments reach the method for the type of x.
as.Date(factor("3/2/2024"), "%d/%m/%Y")
as.Date(NA, "%d/%m/%Y")
as.POSIXct("3/2/2024", "UTC", "%d/%m/%Y")
as.POSIXct(factor("3/2/2024"), "UTC", "%d/%m/%Y")
as.POSIXlt("3/2/2024", "UTC", "%d/%m/%Y")
as.POSIXlt(factor("3/2/2024"), "UTC", "%d/%m/%Y")
as.POSIXlt(60, "UTC", "2000-01-01")
as.POSIXlt(times[1], "America/New_York")
is.na(as.POSIXlt("x", optional = TRUE))
format(as.POSIXct(as.POSIXlt(dates[1], tz = "America/New_York")), tz = "UTC")
