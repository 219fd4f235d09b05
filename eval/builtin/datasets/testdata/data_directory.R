# Data sets in ./data load by data() or by their bare names
dir.create("course/data", recursive = TRUE)
old <- setwd("course")
write.table(head(warpbreaks, 2), "data/looms.txt")
write.csv2(head(women, 2), gzfile("data/heights.csv.gz"), row.names = FALSE)
pilot <- 1:3
save(pilot, file = "data/pilot.rda", compress = "xz")
rm(pilot)
data(looms, "heights")
str(looms)
heights
sum(pilot)
ls()
all(c("looms", "reinis") %in% data()$results[, "Item"])
setwd(old)
