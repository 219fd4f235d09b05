t <- as.POSIXct("2020-03-08 21:30:00", tz = "America/New_York") + c(0, NA, 3600)
lengths <- as.difftime(c(1, 2.2, NA), units = "days")
summary(t)
summary(lengths)
summary(data.frame(lengths, t))
d <- data.frame(a = 1:2)
d$when <- strptime(c("2020-01-03", "2020-01-02"), "%F", tz = "UTC")
d[order(d$when), ]
data.frame(when = strptime("2020-01-03 10", "%F %H", tz = "UTC"))
