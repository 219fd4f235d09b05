# Everyday operations at a size n (the first argument). Prints the processor
# and real seconds of each; run it in both programs, and at two sizes.
n <- as.numeric(c(commandArgs(TRUE), 1e5)[1])
set.seed(1)
x <- runif(10 * n); k <- sample(n, 10 * n, TRUE); words <- paste0("w", k)
m <- matrix(x, n, 10)
d <- data.frame(id = sample(n), g = sample(letters, n, TRUE), h = factor(sample(50, n, TRUE)), v = runif(n))
e <- data.frame(id = sample(n), w = runif(n))
path <- tempfile(); saveRDS(d, path)
jobs <- list(
  grow_vector = function() { v <- c(); for (i in 1:(10 * n)) v[i] <- i },
  grow_list = function() { l <- list(); for (i in 1:(10 * n)) l[[length(l) + 1]] <- i },
  append_vector = function() { v <- c(); for (i in 1:(n / 50)) v <- c(v, i) },
  named_list = function() { l <- list(); for (w in words[1:(n / 50)]) l[[w]] <- 1 },
  environment = function() { s <- new.env(); for (w in words[1:n]) s[[w]] <- 1 },
  replace_element = function() for (i in 2:length(x)) x[i] <- x[i - 1] + 1,
  replace_in_column = function() for (i in 1:(n / 10)) d$v[i] <- 0,
  matrix_rows = function() for (i in 1:n) m[i, ] <- m[i, ] / sum(m[i, ]),
  while_loop = function() { i <- 0; while (i < 20 * n) i <- i + if (i %% 2 == 0) 1 else 3 },
  sapply = function() sapply(1:(5 * n), function(i) i * 2),
  mapply = function() mapply(function(a, b) a + b, 1:n, n:1),
  apply = function() apply(m, 1, function(r) max(r) - min(r)),
  outer = function() outer(1:(n / 100), 1:1000, function(a, b) a * b %% 7),
  arithmetic = function() for (i in 1:10) sum((x - mean(x))^2 / (1 + x)),
  exp_log = function() for (i in 1:3) sum(log(1 + exp(x))),
  ifelse = function() ifelse(x > 0.5, x, -x),
  cumsum = function() for (i in 1:10) cumsum(x),
  paste = function() paste(k, words, sep = ":"),
  sprintf = function() sprintf("%d %.2f", k[1:n], x[1:n]),
  order_numbers = function() order(x),
  order_integers = function() order(k),
  sort_words = function() sort(words[1:n]),
  unique = function() unique(words),
  in_numbers = function() k %in% 1:(n / 2),
  in_words = function() words %in% words[1:n],
  factor = function() factor(words),
  tapply = function() tapply(x, k %% 1000, mean),
  cbind = function() for (i in 1:10) cbind(m, m),
  transpose = function() for (i in 1:10) t(m),
  sweep = function() for (i in 1:5) sweep(m, 2, colMeans(m)),
  subset_rows = function() for (i in 1:10) d[d$v > 0.5, ],
  merge = function() merge(d, e),
  aggregate = function() aggregate(v ~ g + h, d, mean),
  split = function() lapply(split(d, d$h), nrow),
  rbind_frames = function() do.call(rbind, lapply(1:(n / 100), function(i) data.frame(a = i, b = "x"))),
  summary = function() summary(d),
  print_vector = function() capture.output(print(x[1:(n / 2)])),
  print_frame = function() capture.output(print(d[1:(n / 10), ])),
  try_catch = function() for (i in 1:(n / 2)) tryCatch(if (i %% 10 == 0) stop("no") else i, error = function(e) 0),
  s3_dispatch = function() { area <- function(s) UseMethod("area"); area.sq <- function(s) s$a^2; s <- structure(list(a = 2), class = "sq"); for (i in 1:n) area(s) },
  read_rds = function() readRDS(path),
  lm = function() summary(lm(v ~ g + id, d))
)
for (name in names(jobs)) {
  seconds <- system.time(jobs[[name]]())
  cat(sprintf("%-18s %8.4f %8.4f\n", name, seconds[[1]] + seconds[[2]], seconds[[3]]))
}
