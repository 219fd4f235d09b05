# debug = TRUE prints a trace in every function that has the argument, and does not change the result.
cases <- learning.test[c("A", "B", "E")]
net <- hc(cases, debug = TRUE)
identical(net, hc(cases))
set.seed(1)
hc(cases, start = net, restart = 1, debug = TRUE)
tabu(cases, start = net, tabu = 2, debug = TRUE)
identical(pc.stable(cases, debug = TRUE), pc.stable(cases))
mmhc(cases[1:2], debug = TRUE)
chow.liu(cases, debug = TRUE)
set.arc(net, "B", "A", debug = TRUE)
shd(net, drop.arc(net, "A", "B"), debug = TRUE)
fit <- bn.fit(net, cases, debug = TRUE)
score(net, cases, debug = TRUE)

# Each call below must print a trace with debug = TRUE, and nothing with debug = FALSE.
incomplete <- head(cases)
incomplete$B[2] <- NA
path <- tempfile(fileext = ".bif")
write.bif(path, fit)
strengths <- arc.strength(net, cases)
calls <- expression(
  model2network("[A]"), `modelstring<-`(net, value = "[A][B][E]"), `arcs<-`(net, value = c("A", "B")),
  `amat<-`(net, value = t(amat(net))), set.edge(net, "A", "B"), drop.arc(net, "A", "B"), drop.edge(net, "A", "B"),
  reverse.arc(net, "A", "B"), node.ordering(net), acyclic(net), path.exists(net, "A", "E"), moral(net), cpdag(net),
  cextend(net), vstructs(net), colliders(net), shielded.colliders(net), unshielded.colliders(net), hamming(net, net),
  nparams(net, cases), nparams(fit), arc.strength(net, cases), ci.test(cases), gs(cases), iamb(cases), mmpc(cases),
  si.hiton.pc(cases), rsmax2(cases), aracne(cases), custom.fit(net, coef(fit)), logLik(fit, cases),
  bn.fit(model2network("[A][C|A]"), gaussian.test), predict(fit, "B", cases), impute(fit, incomplete), rbn(fit, 2),
  rbn(net, 2, cases), cpquery(fit, A == "a", B == "a"), cpdist(fit, "A", B == "a"),
  boot.strength(cases, R = 2, algorithm = "hc"), custom.strength(list(net), nodes(net)), bn.cv(cases, net, k = 2),
  tree.bayes(cases, "A"), predict(naive.bayes(cases, "A"), cases), discretize(marks), random.graph(LETTERS[1:3]),
  strength.plot(net, strengths, render = FALSE), read.bif(path)
)
count_trace_lines <- function(call, debug) {
  call$debug <- debug
  sum(startsWith(capture.output(invisible(eval(call))), "* "))
}
all(sapply(calls, count_trace_lines, TRUE) > 0)
all(sapply(calls, count_trace_lines, FALSE) == 0)
