library(readr)
read_csv(I("a,b\nx,1\nNA,2\ny,3"), col_types = cols(a = col_factor(include_na = TRUE)))$a
read_csv(I("a,b\nx,1\nNA,2\ny,3"), col_types = cols(a = col_factor()))$a
european <- locale(date_format = "%d/%m/%Y")
d <- read_csv(I("day,text\n03/01/2020,03/01/2020 x"), locale = european, show_col_types = FALSE)
d$day
d$text
read_csv(I("day,n\n03/01/2020,1"), col_types = "Di", locale = european)$day
write_tsv(data.frame(a = c("x y", 'q"r', NA), b = 1:3), stdout())
write_csv(data.frame(a = c("x,y", 'q"r')), stdout(), quote = "none")
write_rds(1:3, "x.rds", text = TRUE)
readLines("x.rds", 1)
readr::read_rds("x.rds")
