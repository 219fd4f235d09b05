visits <- as.Date(c("14/02/2023", "1/3/2023", "31/12/2023", "30/02/2023"), format = "%d/%m/%Y")
visits
format(visits, "%A %d %B %Y")
diff(visits[1:3])
visits[3] - visits[1]
difftime(visits[3], visits[1], units = "weeks")
range(visits, na.rm = TRUE) + 7
visits > "2023-02-20"
months(visits[1:3], abbreviate = TRUE)
seq(visits[1], by = "2 months", length.out = 4)
data.frame(visit = visits[1:2], day = weekdays(visits[1:2]))
start <- as.POSIXct("2023-02-14 09:15:00", tz = "UTC")
end <- start + 5400
end
end - start
as.numeric(end - start, units = "mins")
cat("took", format(round(start + 100 - start, 2)), "\n")
format(end, "%H:%M on day %j")
as.POSIXlt(end)$wday
class(Sys.time() - Sys.time())
