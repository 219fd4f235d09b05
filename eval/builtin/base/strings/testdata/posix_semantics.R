# The match is the leftmost and then the longest, in every function.
sub("a?(ab)?", "X", "ab")
gsub("a*(ab)*", "X", "aabab cab")
regmatches("xabab", regexpr("xa?(ab)*", "xabab"))
regmatches("ab ab", gregexpr("a?(ab){0,1}", "ab ab"))[[1]][1]
regmatches("ab", regexec("(a?)(ab)?", "ab"))
strsplit("1xab2", "xa?(ab)?")
sub("\\<a?(ab)?", "X", "ab")
gsub("\\<(a|ab)", "[\\1]", "abc ab cab")
sub("(a|ab)(c|bcd)?\\2?", "X", "abcd")
sub("(a)(b|bb)\\1?", "\\2", "cabba")
sub("a?(ab)?", "X", "ab", perl = TRUE)

# Marks, digits of other scripts and letter-like symbols.
x <- c("\u093f", "\u094d", "\u0301", "\u0967", "\u00b2", "\u2160", "\u00aa", "\u200d", "\u24b6", "\u01c5", "\u00a0")
for (class in c("alpha", "alnum", "upper", "lower", "punct", "graph", "print", "digit", "space")) {
  pattern <- paste0("[[:", class, ":]]")
  cat(class, +grepl(pattern, x), "|", +grepl(paste0("(*UCP)", pattern), x, perl = TRUE), "\n")
}
grepl("\\w", x)
grepl("(*UCP)\\w", x, perl = TRUE)
grepl("\u0939\\b", c("\u0939\u093f", "\u0939 "))
nchar(gsub("[^[:alnum:]]", "", "\u0939\u093f!"))
