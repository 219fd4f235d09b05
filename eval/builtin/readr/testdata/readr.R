# readr: inferred and explicit types, column selection, and writing
library(readr)
writeLines(c("id,name,smoke,age,weight", "1,Anne Marie,yes,34,61.5", "2,Bo,no,51,80.25", "3,Céline,no,29,55.75"), "s.csv")
write_csv2(read_csv("s.csv"), "s2.csv")
x <- read_csv(I("a,b,,a,d,e,f\n1,x,T,2,2020-01-02,007,\"1,000\"\n2, y ,F,,2020-01-03,010,2\n"), locale=locale()); str(as.data.frame(x))
str(as.data.frame(read_csv2("s2.csv"))); str(as.data.frame(read_csv("s.csv", col_types="icf_d", n_max=2)))
names(read_csv("s.csv", col_select=c(name, age:weight))); names(read_csv("s.csv", col_select=-id))
str(as.data.frame(read_csv("s.csv", col_types=cols(smoke=col_factor(c("no","yes")), .default="c"))))
readr::write_csv(data.frame(a=c(1e5,1/3,1e-5,1e15,NA),b=c("a,b","NA","",NA,"x")),stdout())
