# Parsing a model's generators from a string, and formatting them again.
model <- "[smoke,mental,phys][systol,protein] [family]"
generators <- regmatches(model, gregexpr("(?<=\\[)[^]]+(?=\\])", model, perl = TRUE))[[1]]
generators
sets <- strsplit(generators, ",", fixed = TRUE)
names(sets) <- sprintf("C%02d", seq_along(sets))
sets
terms <- vapply(sets, paste, "", collapse = ":")
as.formula(paste("Freq ~", paste(terms, collapse = " + ")))
toupper(substr(unlist(sets), 1, 1))
abbreviate(unlist(sets), 3)
gsub("(\\w+):(\\w+)", "\\2 -- \\1", terms)
sub("^(.)", "\\U\\1", generators, perl = TRUE)
grep("^s", unlist(sets), value = TRUE)
grepl("PHYS", terms, ignore.case = TRUE)
lengths(gregexpr(":", terms))
trimws(strsplit("A _||_ B | C, D", "_\\|\\|_|\\||,")[[1]])
regexec("([A-Z])(\\d+)", "node X12")[[1]]
make.names(c("blood pressure", "2nd visit", "if", "a", "a"), unique = TRUE)
chartr("yn", "10", c("yyn", "nny"))
startsWith(generators, "s")
pmatch(c("sm", "s", "f"), c("smoke", "systol", "family"))
