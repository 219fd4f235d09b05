# In random graphs, every witness that explain() gives is valid.
set.seed(1)
suppress_output <- function(explanation) { capture.output(result <- explanation); result }
is_walk <- function(A, walk) all((A + t(A))[cbind(walk[-length(walk)], walk[-1])] > 0)
parse_components <- function(explanation) {
  text <- sub(".*graph are (.*)\\. None.*", "\\1", paste(capture.output(explanation), collapse = " "))
  regmatches(text, gregexpr("\\{[^}]*\\}", text))[[1]]
}
find_components <- function(A, S) {
  remaining_nodes <- setdiff(rownames(A), S)
  reachability <- diag(length(remaining_nodes)) + A[remaining_nodes, remaining_nodes]
  for (iteration in 1:3) reachability <- reachability %*% reachability
  apply(reachability > 0, 1, function(component) paste0("{", paste(remaining_nodes[component], collapse = ", "), "}"))
}
case_counts <- c(path = 0, cycle = 0, open = 0, parts = 0)
for (trial in 1:300) {
  v <- letters[1:7]
  D <- matrix(runif(49) < 0.35, 7, dimnames = list(v, v)) * upper.tri(diag(7))
  A <- D + t(D)
  endpoints <- sample(v, 2)
  S <- sample(setdiff(v, endpoints), sample(0:3, 1))

  r <- suppress_output(explain(separates(endpoints[1], endpoints[2], S, A)))
  w <- r$witness
  stopifnot(r$answer == is.null(w))
  if (!r$answer) stopifnot(w[c(1, length(w))] == endpoints, is_walk(A, w), !any(w %in% S), !anyDuplicated(w))
  case_counts["path"] <- case_counts["path"] + !r$answer

  r <- suppress_output(explain(is.triangulated(A)))
  w <- r$witness
  stopifnot(r$answer == is.null(w))
  if (!r$answer) stopifnot(length(w) >= 4, is_walk(A, c(w, w[1])), rowSums(A[w, w]) == 2)
  case_counts["cycle"] <- case_counts["cycle"] + !r$answer

  r <- suppress_output(explain(dSep(D, endpoints[1], endpoints[2], S)))
  w <- r$witness
  stopifnot(r$answer == is.null(w))
  if (!r$answer) stopifnot(w[c(1, length(w))] == endpoints, is_walk(D, w), !anyDuplicated(w))
  is_ancestor <- solve(diag(7) - D) > 0.5
  for (i in seq_along(w)[-c(1, length(w))]) {
    is_collider <- D[w[i - 1], w[i]] && D[w[i + 1], w[i]]
    stopifnot(if (is_collider) any(is_ancestor[match(w[i], v), match(S, v)]) else !w[i] %in% S)
  }
  case_counts["open"] <- case_counts["open"] + !r$answer

  # If no path is open, the components listed must be those of the (moral, ancestral) graph without S.
  ancestral_nodes <- v[rowSums(is_ancestor[, match(c(endpoints, S), v)]) > 0]
  moral <- (A + D[, ancestral_nodes] %*% t(D[, ancestral_nodes]))[ancestral_nodes, ancestral_nodes]
  if (r$answer) stopifnot(setequal(parse_components(explain(dSep(D, endpoints[1], endpoints[2], S))), find_components(moral, S)))
  if (separates(endpoints[1], endpoints[2], S, A)) stopifnot(setequal(parse_components(explain(separates(endpoints[1], endpoints[2], S, A))), find_components(A, S)))
  case_counts["parts"] <- case_counts["parts"] + r$answer
}
case_counts > 50
