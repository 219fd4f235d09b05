# The statistics are those of the appendix of Gauraha and Parui (2020).
data(reinis)
names(dimnames(reinis)) <- LETTERS[1:6]
mciTest(reinis, ~ A + B + F)
all.equal(unname(mciTest(reinis, c("A", "B", "F"))$statistic), deviance(dmod(~ (A + B + F):C:D:E, reinis)))
m <- mciForward(reinis, trace = TRUE)
c(m$fits, m$set.tests)
formula(m)
