# compare: numeric=1e-4
suppressMessages(library(ggm))
mat.mlogit(2)
mat.mlogit(3, list(2, c(3, 1)))
mat.mlogit(4)$L %*% (1:16) |> drop()
marg.param(c(2, 2), c("l", "l"))
p <- (1:24)^1.5 / sum((1:24)^1.5)
for (type in list(c("l", "g", "c"), c("r", "c", "g"))) {
  link <- marg.param(c(3, 2, 4), type)
  eta <- link$C %*% log(link$M %*% p)
  print(round(drop(eta), 5))
  print(drop(link$M %*% (1:24)))
  print(drop(link$G %*% (1:23)))
  print(round(binve(eta, link$C, link$M, link$G), 6))
}
link <- marg.param(c(2, 2, 2, 2), rep("l", 4))
drop(link$G %*% (1:15))

set.seed(4)
d <- data.frame(X = rnorm(300), Z = gl(2, 150))
u <- rnorm(300)
d$A <- rbinom(300, 1, plogis(d$X + u))
d$B <- rbinom(300, 1, plogis(u - (d$Z == 2)))
d$E <- rbinom(300, 1, plogis(u))
invisible(capture.output(fit <- fitmlogit(A ~ X, B ~ Z, cbind(A, B) ~ Z, data = d, acc = 1e-9)))
fit$LL
fit$beta
sqrt(diag(fit$S))
fit$P[, 1:3]
invisible(capture.output(fit <- fitmlogit(A ~ X, B ~ Z, E ~ 1, cbind(A, B) ~ 1, cbind(A, E) ~ X, cbind(B, E) ~ 1,
                                          cbind(A, B, E) ~ 1, data = d, acc = 1e-9)))
fit$LL
drop(fit$beta)

g <- DAG(y1 ~ y3, y2 ~ y3 + y5, y3 ~ y4 + y5, y4 ~ y6)
sapply(rownames(g), function(v) checkIdent(g, v))
g <- DAG(y1 ~ y5 + y4, y2 ~ y5 + y4, y3 ~ y5 + y4)
sapply(rownames(g), function(v) checkIdent(g, v))

data(marks)
S <- cov(marks)[1:4, 1:4]
icf(UG(~ mechanics * vectors + vectors * algebra + algebra * analysis), S)$Sigmahat
g <- makeMG(ug = UG(~ mechanics * vectors), dg = DAG(algebra ~ vectors), bg = UG(~ algebra * analysis))
icfmag(g[rownames(S), rownames(S)], S)[1:3]
rem(c(a = 1, b = 2, c = 2), 1)
RR(matrix(c(1, 1, 2, 3), 2))
SPl(c(5, 6, 7), c(7, 5, 7))
