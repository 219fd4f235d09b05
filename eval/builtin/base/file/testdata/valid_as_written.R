# A file that is valid as it stands is read as with every argument explicit
write_lines <- function(...) { writeLines(c(...), "valid.csv"); "valid.csv" }
is_unchanged <- function(path, reader = read.csv, sep = ",", dec = ".") suppressMessages(
  identical(reader(path), reader(path, sep = sep, dec = dec, skip = 0, blank.lines.skip = TRUE)))
is_unchanged(write_lines("id,choices", '1,"1,2"', '2,"2,3"'))
is_unchanged(write_lines("id\tchoices", "1\t1,2", "2\t2,3"), read.delim, "\t")
is_unchanged(write_lines("id;section", "1;1.1", "2;1.10"), read.csv2, ";", ",")
is_unchanged(write_lines("answers", "a;c", "a;b", "a;b"))
is_unchanged(write_lines("answers", "d;e", "a;b", "a;b", "a;b"))
is_unchanged(write_lines("answers", "a\tc", "a\tb", "a\tb"))
is_unchanged(write_lines("answers", "a,c", "a,b", "a,b"), read.csv2, ";", ",")
is_unchanged(write_lines("answers", "a;c", "a;b;c", "a", "a;b"))
is_unchanged(write_lines("id,likes;dislikes", "1,a;b", "2,c;d"))
is_unchanged(write_lines("name,score", "ann,absent", "", "bob,excused", "cy,3", "di,4"))
is_unchanged(write_lines("id,,", "1,a,b", "2,c,d", "3,e,f"))
is_unchanged(write_lines("name,", "a,x", "b,y", "a,z"))
is_unchanged(write_lines("x,y", "1,5", ",", "2,6"))
suppressMessages(read.csv(write_lines("x,y", "1,5", ",", "2,6", ",", ","))$x)
suppressMessages(read_csv(write_lines("id,choices", '1,"1,2"', '2,"2,3"'))$choices)
suppressMessages(read_csv2(write_lines("id,choices", '1,"1,2"', '2,"2,3"'))$choices)
suppressMessages(read_csv(write_lines("answers", "a;c", "a;b", "a;b"))$answers)
suppressMessages(names(read.csv(write_lines("Survey", "smoke;n", "yes;12", "no;30"))))
is_unchanged(write_lines("Pick one; or more", "a", "a;b", "b;c", "c"))

# Reading and writing lose no digit, quotation mark, case or time zone
path <- write_lines("id,size", '9007199254740993,5" x 3"', '9007199254740992,a "b" c')
suppressMessages(read.csv(path))
suppressMessages(read_csv(path)$id)
c(class(read.csv(path, numerals = "allow.loss")$id), class(read.csv(path, colClasses = c(id = "numeric"))$id))
write_csv(data.frame(a = c("x", NA, "y")), path, na = "")
read_csv(path)$a
write.csv(data.frame(a = c("x", "", "y")), path, row.names = FALSE)
read.csv(path)$a
write_csv(data.frame(time = as.POSIXct("2020-01-01 10:00:00", tz = "Europe/Paris")), stdout())
tryCatch(read.csv(write_lines("a,b", "x,1", "y,2", "Source: census")), message = conditionMessage)
