d <- data.frame(id = 1:3, f = factor(c("u", "v", "u")), x = c(1.5, NA, 3))
d[is.na(d)] <- 0
d[5, ] <- list(5L, "v", 9)
d[d$id %in% 1:2, "note"] <- c("first", "second")
d[c("p", "q")] <- cbind(1:5, 6:10)
d["extra", "x"] <- -1
d$id <- NULL
d
d[] <- lapply(d, as.character)
sapply(d, class)
tryCatch(d$y <- 1:4, error = conditionMessage)

# A cell is modified in place, without changing an earlier copy.
d <- data.frame(n = 1:3, s = c("x", "y", "z"), f = factor(c("u", "v", "u")))
d[1, "n"] <- 5L
kept <- d
column <- d$n
d[2, "n"] <- d[1, "n"] + 0.5
d$s[1] <- "k"
d[["f"]][1] <- "v"
kept
column
for (i in 1:2) {
  before <- d
  d[i, ] <- list(i * 10, "w", "v")
  print(before)
}
spoil <- function(x) { x[1, 1] <- -1; x }
invisible(spoil(d))
d

d <- data.frame(a = 1:2)
d[["b"]] <- c("u", "v")
d[[2, "a"]] <- 9L
dimnames(d) <- list(c("p", "q"), c("A", "B"))
d
as.data.frame(array(1:8, c(2, 2, 2), list(NULL, c("a", "b"), c("x", "y"))))
