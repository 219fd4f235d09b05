# compare: numeric=0.01
data(mathmark)
explain(cmod(~ mechanics:vectors:algebra + algebra:analysis:statistics, mathmark))
explanation <- explain(cmod(~ mechanics:vectors + vectors:algebra + algebra:analysis + analysis:mechanics + analysis:statistics, mathmark))
explanation$witness
explain(fitConGraph(UG(~ mechanics*vectors + algebra), cov(mathmark), 88))
