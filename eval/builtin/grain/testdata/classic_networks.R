library(gRain)
mendel(c("y", "g"), names = c("ch", "fa", "mo"))
three <- mendel(c("b", "a", "c"))
unique(three$child)
three[three$father == "ba" & three$mother == "ca", ]
invisible(capture.output(example("example_chest_cpt")))
chest_cpt
