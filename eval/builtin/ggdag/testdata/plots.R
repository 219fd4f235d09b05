# The expected output is not recorded from R.
library(ggdag)
read_svg <- function(plot) {
  path <- tempfile(fileext = ".svg")
  svg(path)
  print(plot)
  stopifnot(identical(par("mfrow"), c(1L, 1L)))
  dev.off()
  paste(readLines(path), collapse = "\n")
}
count_text <- function(svg, texts) {
  sapply(texts, function(text) sum(gregexpr(paste0(">", text, "<"), svg, fixed = TRUE)[[1]] > 0))
}

# A plot is not drawn until it is printed.
p <- ggdag(m_bias(x = "<b>&"), use_labels = "label", text = FALSE) + theme_dag() + ggtitle("Old") +
  labs(title = "New", caption = "Note")
is.null(dev.list())
count_text(read_svg(p), c("Old", "New", "Note", "&lt;b&gt;&amp;", "m"))

count_text(read_svg(ggdag_adjustment_set(butterfly_bias()) + ggtitle("Sets")), c("{a, m}", "{b, m}", "m", "Sets"))
count_text(read_svg(ggdag_status(m_bias())), c("exposure", "outcome", "latent"))
count_text(read_svg(ggdag(m_bias())), "exposure")
count_text(read_svg(ggdag_paths(butterfly_bias())), "open path")
count_text(read_svg(ggdag_dseparated(m_bias(), controlling_for = "m")), c("d-connected", "d-separated", "adjusted"))
count_text(read_svg(ggdag_equivalent_dags(mediation_triangle())), "m")
