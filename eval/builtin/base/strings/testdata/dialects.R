# Perl's classes are ASCII unless the pattern starts with (*UCP); POSIX's are not.
x <- "\u00e9a b\u00e9"
c(gsub("\\w", "X", x), gsub("\\w", "X", x, perl = TRUE), gsub("(*UCP)\\w", "X", x, perl = TRUE))
c(gsub("\\b", "|", x, perl = TRUE), gsub("[[:punct:]]", "", "[\u00aba`]{", perl = TRUE), gsub("\\s", "", "a\u2003b"))
c(sub("a$", "X", "a\n"), sub("a$", "X", "a\n", perl = TRUE), sub("(ab)+$", "X", "abab\n", perl = TRUE))
gsub("(?<=[a-z])(?=[A-Z])", " ", c("mentalWork", NA), perl = TRUE)
gsub("(?<![0-9])0+(\\d)", "\\1", "007 100", perl = TRUE)
gsub("(?<n>a)\\k<n>", "X", "aab", perl = TRUE)
strsplit(c("a,b,c", "d;e"), c("(?<=,)", ";"), perl = TRUE)
regexpr("(?<=_)(?<word>[a-z]+)", "x_abc", perl = TRUE)
gsub(".", "x", "\u00e9a", useBytes = TRUE)
c(regexpr("a", "\u00e9a", useBytes = TRUE), lengths(strsplit("\u00e9", "", useBytes = TRUE)))
table(gsub("(?<=x)\\d+", "", paste0("x", 1:5000), perl = TRUE))

x <- "aZ5 _-\t\u00c9\u00ab"
for (class in c("alpha", "digit", "alnum", "upper", "lower", "space", "blank", "punct", "cntrl", "graph", "print", "xdigit")) {
  pattern <- paste0("[[:", class, ":]]")
  print(c(gsub(pattern, "", x), gsub(pattern, "", x, perl = TRUE)))
}
c(sub("\\<c", "C", "ac cd"), sub("a\\>", "A", "ab ba"), sub("\\Q.*\\E", "", "a.*b", perl = TRUE), chartr("a-c", "A-C", "abcd"))
