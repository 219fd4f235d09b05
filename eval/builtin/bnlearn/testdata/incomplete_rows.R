# Each family and test uses its own observed rows. The scores, statistic and strengths are bnlearn's.
d <- learning.test[1:300, c("A", "B", "D")]
d$B[d$A == "a" & 1:300 %% 2 == 0] <- NA
d$D[1:20] <- NA
net <- model2network("[A][B|A][D|A]")
score(net, d, by.node = TRUE)
score(net, d, type = "nal", by.node = TRUE)
ci.test("A", "D", data = d, test = "mi")$statistic
arc.strength(net, d, criterion = "mi")
arcs(chow.liu(d))
g <- gaussian.test[1:100, 1:3]
g$B[1:30] <- NA
score(model2network("[A][B][C|A:B]"), g, by.node = TRUE)

margin <- as.vector(proportions(table(d$A)))
all.equal(as.vector(querygrain(grain(dag(~ A + B:A + D:A), data = d), "A")$A), margin)
all.equal(as.vector(Find(function(p) length(p) == 3, extractPOT(d, ug(~ A + B:D)))), margin)

# No row is complete, and the structure is still found.
set.seed(1)
remove_one_value_per_row <- function(data) {
  columns <- sample(ncol(data), nrow(data), TRUE)
  for (j in seq_along(data)) data[columns == j, j] <- NA
  data
}
d <- remove_one_value_per_row(learning.test)
truth <- model2network("[A][C][F][B|A][D|A:C][E|B:F]")
c(hamming(hc(d), truth), hamming(pc.stable(d, test = "mi"), truth), hamming(mmhc(d), truth))
g <- remove_one_value_per_row(gaussian.test)
hamming(hc(g), model2network("[A][B][E][G][C|A:B][D|B][F|A:D:E:G]"))
tryCatch(hc(d, score = "bde"), error = conditionMessage)

tryCatch(discretize(data.frame(x = c(rep(0, 60), 1:40))), error = conditionMessage)
