# loglm matches the arguments in its dots by prefix.
library(MASS)
model <- loglm(~ Hair + Eye, HairEyeColor, fit = TRUE, par = FALSE, it = 5)
c("fitted", "frequencies", "param") %in% names(model)
