g <- dagitty("dag { x [exposure] y [outcome] x -> y; x <- z -> y; w -> y }")
invisible(capture.output(explain(adjustmentSets(g))))
dev.cur() # without a device, nothing is drawn

drawAsSVG <- function(call, ...) {
  path <- tempfile(fileext = ".svg")
  svg(path)
  capture.output(eval(substitute(explain(call, ...))))
  dev.off()
  if (file.exists(path)) paste(readLines(path), collapse = "\n") else ""
}
countWitnessEdges <- function(figure) lengths(regmatches(figure, gregexpr('stroke="#d55e00"', tolower(figure))))
figure <- drawAsSVG(adjustmentSets(g))
sapply(c("exposure", "outcome", "given"), grepl, figure)
countWitnessEdges(figure)
countWitnessEdges(drawAsSVG(is.triangulated(ug(~a:b + b:c + c:d + d:a + d:e))))
countWitnessEdges(drawAsSVG(isAdjustmentSet("dag { x -> y; x <-> y }", c(), "x", "y")))
grepl("exposure", drawAsSVG(adjustmentSets(g), draw = FALSE))
