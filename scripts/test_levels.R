# Simulates the level and power at 0.05 of the tests of independence, with the default p-value and with the
# chi-squared one. It also runs in R, where the two are equal. The optional argument is the number of runs.
library(gRim)
library(bnlearn)
run_count <- as.integer(c(commandArgs(TRUE), 1000)[1])

# Independent factors named v1, v2, ..., except that v2 copies v1 in the fraction effect of the rows.
draw_factors <- function(row_count, column_count, probabilities, effect) {
  codes <- replicate(column_count, sample(length(probabilities), row_count, TRUE, probabilities), simplify = FALSE)
  rows <- seq_len(effect * row_count)
  codes[[2]][rows] <- codes[[1]][rows]
  as.data.frame(setNames(lapply(codes, factor), paste0("v", 1:column_count)))
}

# Independent normal variables named v1, v2, ..., except that v2 has the slope effect on v1.
draw_numbers <- function(row_count, column_count, effect) {
  x <- matrix(rnorm(row_count * column_count), row_count, dimnames = list(NULL, paste0("v", 1:column_count)))
  x[, 2] <- x[, 2] + effect * x[, 1]
  as.data.frame(x)
}

get_p_values <- function(test, df = test$df) {
  c(test$p.value, if (df > 0) pchisq(test$statistic, df, lower.tail = FALSE) else 1)
}

designs <- list(
  "ciTest, 3^6 cells, 1000 cases" = function(is_false) {
    get_p_values(ciTest(table(draw_factors(1000, 6, rep(1, 3), 0.25 * is_false)), slice.info = FALSE))
  },
  "ciTest, 20 x 20, 600 cases" = function(is_false) {
    get_p_values(ciTest(table(draw_factors(600, 2, rep(1, 20), 0.1 * is_false))))
  },
  "ciTest, skewed 3^5 cells, 1000 cases" = function(is_false) {
    get_p_values(ciTest(table(draw_factors(1000, 5, c(6, 3, 1), 0.15 * is_false)), slice.info = FALSE))
  },
  "ciTest, 2^4 cells, 24 cases" = function(is_false) {
    get_p_values(ciTest(table(draw_factors(24, 4, c(1, 1), 0.75 * is_false)), slice.info = FALSE))
  },
  "ci.test, 3^6 cells, 1000 cases" = function(is_false) {
    test <- ci.test("v1", "v2", paste0("v", 3:6), data = draw_factors(1000, 6, rep(1, 3), 0.25 * is_false))
    get_p_values(test, test$parameter)
  },
  "ciTest, 10 normal variables, 20 cases" = function(is_false) {
    get_p_values(ciTest(cov.wt(draw_numbers(20, 10, is_false), method = "ML")))
  }
)
if (exists("mciTest")) designs <- c(designs, list(
  "mciTest of 3, 2^10 cells, 6144 cases" = function(is_false) {
    get_p_values(mciTest(draw_factors(6144, 10, c(1, 1), 0.12 * is_false), c("v1", "v2", "v3")))
  },
  "mciTest, 20 normal variables, 100 cases" = function(is_false) {
    get_p_values(mciTest(draw_numbers(100, 20, is_false), paste0("v", 1:20)))
  },
  "compareModels, 4-cycle, 4^4 cells, 500 cases" = function(is_false) {
    cases <- draw_factors(500, 4, rep(1, 4), 0.3 * is_false)
    get_p_values(compareModels(dmod(~ .^., cases), dmod(~ v1:v3 + v3:v2 + v2:v4 + v4:v1, cases)))
  }
))

estimate_rates <- function(design, is_false) {
  set.seed(1)
  rowMeans(replicate(run_count, design(is_false)) < 0.05)
}
rates <- t(sapply(designs, function(design) c(estimate_rates(design, FALSE), estimate_rates(design, TRUE))))
colnames(rates) <- c("level", "level.chisq", "power", "power.chisq")
options(width = 120)
print(round(rates, 3))
