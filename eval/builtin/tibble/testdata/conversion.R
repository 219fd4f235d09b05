library(tibble)
as.data.frame(as_tibble(head(mtcars[1:2], 2), rownames = "car"))
names(as_tibble(table(x = 1:2), n = "count"))
class(as_tibble(cars)[1:2, 1])
as_tibble(cars)[1:2, 1, drop = TRUE]
