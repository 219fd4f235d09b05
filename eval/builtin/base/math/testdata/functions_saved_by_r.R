# R saves an ecdf, approxfun or stepfun as this call, with its points in the environment.
make_saved_function <- function(...) {
  saved <- function(v) .approxfun(x, y, v, method, yleft, yright, f, na.rm)
  environment(saved) <- list2env(list(...), parent = environment(approxfun))
  saved
}
make_saved_function(x = c(1, 2, 5), y = c(0.25, 0.75, 1), method = 2L, yleft = 0, yright = 1, f = 0, na.rm = TRUE)(c(0, 1, 4.9, 5, 6, NA))
make_saved_function(x = c(1, 2), y = c(1, 2), method = 2L, yleft = 1, yright = 3, f = 1, na.rm = TRUE)(c(0, 1, 1.5, 2, 3))
make_saved_function(x = c(1, 2, 3, 4), y = c(2, 4, NA, 9), method = 1L, yleft = NA, yright = NA, f = 0, na.rm = FALSE)(c(0, 1.5, 2, 2.5, 4))
