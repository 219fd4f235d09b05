# Chains that assign, chains that are functions, and operators spelled out
library(magrittr)
x <- 1:4
x %<>% rev %>% cumsum
x
root_sum <- . %>% sum %>% sqrt
root_sum(c(9, 16))
UCBAdmissions %>% margin.table(1:2) %>% prop.table(2) %>% multiply_by(100) %>% round
list(a = 1:3) %>% use_series(a) %>% extract(2:3) %>% set_names(c("u", "v"))
