e <- explain(hc(learning.test))
all.equal(e$answer, hc(learning.test))
e <- explain(pc.stable(learning.test))
all.equal(e$answer, pc.stable(learning.test))
e <- explain(pc(list(C = cor(marks), n = nrow(marks)), gaussCItest, 0.01, labels = names(marks)))
e <- explain(pc(list(g = DAG(c ~ a + b, d ~ c)), dsepTest, 0.5, labels = colnames(DAG(c ~ a + b, d ~ c))))

# The moral graph has the chordless cycle a - b - d - c.
yn <- c("yes", "no")
net <- grain(compileCPT(cptable(~a, yn, c(1, 4)), cptable(~b | a, yn, c(9, 1, 2, 8)), cptable(~c | a, yn, c(3, 7, 6, 4)),
                        cptable(~d | b, yn, c(8, 2, 1, 9)), cptable(~e | c:d, yn, c(9, 1, 5, 5, 4, 6, 1, 9))))
e <- explain(querygrain(net, "a", evidence = list(e = "yes")))
identical(e$answer, querygrain(net, "a", evidence = list(e = "yes")))
pEvidence(setEvidence(net, evidence = list(e = "yes")))
explain(querygrain(grain(compileCPT(cptable(~a, yn, c(1, 4))))))
