tests <- data.frame(test = c("A | B", "C"), p = c(0.03125, 0.5), row.names = c("first", "second"))
knitr::kable(tests, digits = 2, caption = "Tests")
knitr::kable(tests, row.names = FALSE, col.names = c("Test", "P"), align = "cl")
