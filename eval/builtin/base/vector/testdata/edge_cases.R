# Dates among strings, long lists of words, and arguments that are refused
refused <- function(call) inherits(try(call, silent = TRUE), "try-error")
days <- as.Date("2020-01-01") + 0:2
days %in% c("2020-01-02", "x"); match("2020-01-03", days)
all.equal(2, matrix(1:6, 2)); all.equal(matrix(1:6, 2), 2); all.equal(list(1, "a"), 2)
factor(c(0, 1), labels = NA)
tail(1:5, 2.5); seq(1e308, -1e308, length.out = 3)
x <- structure(1:2, class = "kind"); length(x) <- 3; x
is.nan(c(NA_complex_, complex(real = NaN))); is.finite(complex(real = 1e308, imaginary = 1.7e308))
words <- paste0(c("w", "a longer word "), (1:60000 * 7919) %% 10007)
c(length(unique(words)), sum(match(words, rev(words))), sum(words %in% words[1:99]))
match(c("", NA, "NA", "1234567", "12345678"), c(letters, LETTERS, "12345678", "NA", NA, "", "1234567"))
c(refused(gl(2, 1, labels = c("a", "a"))), refused(inverse.rle(list(1))), refused(factor(list(1:2, 3))))
