library(readr)
for (text in c("smoke|n\nyes|961\n", "smoke n\nyes 961\n", "smoke,n\na|b,961\n")) print(as.data.frame(suppressMessages(read_delim(I(text)))))
