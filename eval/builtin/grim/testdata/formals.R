# Parameters have the names and positions that they have in gRim.
suppressMessages(library(gRim))
parse_gm_formula(~ a:b + a + c, c("a", "b", "c"))$glist
parse_gm_formula(~ a:b + a + c, c("a", "b", "c"), maximal_only = TRUE)$glist
ciTest(HairEyeColor, NULL, "X2")$statname
ciTest(HairEyeColor, stat = "X2")$statistic
ciTest(cov.wt(swiss[1:3], method = "ML"), NULL, "F")$statname
round(fit_ggm_grips(cor(swiss[1:4]), list(1:2, 2:4), 47, diag(4), eps = 1e-8, convcrit = 1)$K[1, 1], 3)
