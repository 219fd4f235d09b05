as.Date(43000, "1899-12-30")
as.POSIXct(0, "UTC", "1960-01-01")
t <- as.POSIXct("2020-03-08 21:30:00", tz = "America/New_York")
c(as.Date(t), as.Date(t, "America/New_York"), as.Date(as.POSIXlt(t)))
as.POSIXct(as.POSIXlt(t), tz = "UTC")
print(t, tz = "UTC")
as.character(t + c(0, 0.25, 9000))
format(t + c(0.5, 0.25), digits = 3)
format(t + 0.5, "%OS", digits = 2)
format(t, "%-d/%_m %^b")
strptime("2021 366", "%Y %j", tz = "UTC")
fields <- strptime(c("2020-01-03", "2020-01-02"), "%F", tz = "UTC")
sort(fields)
fields[2]$mday
fields[2] <- fields[1]
fields
c(as.difftime(1, units = "mins"), as.difftime(30, units = "secs"))
as.difftime(numeric(0), units = "mins")

format(t, "%C %G-%V %U %W %u %w %k %l %s %% %D %T %z")
strptime("Sun 8 march 20 09:30 PM", "%a %d %B %y %I:%M %p", tz = "UTC")
format(strptime("2020-03-08 21:30:01.5 -0400", "%F %H:%M:%OS %z", tz = "UTC"), "%F %H:%M:%OS1")
