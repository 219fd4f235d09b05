set.seed(1)
cases <- data.frame(
  patient = paste0("SECRET", 1:60), x = rnorm(60), y = rnorm(60), z = rnorm(60), a = gl(2, 30), b = gl(2, 1, 60)
)
fit_models <- function(d) {
  patients <- d$patient
  double <- function(v) 2 * v
  list(
    lm = lm(y ~ double(x), d), glm = glm(a ~ x, binomial, d), columns = lm(d$y ~ d$x),
    summary = summary(lm(y ~ x, d)), inlined = do.call(glm, list(a ~ x, binomial, d)), cmod = cmod(~ x * y, d),
    dmod = do.call(dmod, list(~ a * b, d)), mmod = mmod(~ a * x, d)
  )
}
models <- fit_models(cases)
contains <- function(object, text) grepl(text, rawToChar(serialize(object, NULL, ascii = TRUE)), fixed = TRUE)
contains(cases, "SECRET")
names(Filter(function(model) contains(model, "SECRET"), models))

# The saved models can be refitted, and extended with the data that still exist.
copies <- unserialize(serialize(models, NULL))
identical(predict(copies$lm, cases), predict(models$lm, cases))
identical(coef(step(copies$lm, trace = 0)), coef(step(models$lm, trace = 0)))
identical(terms(stepwise(copies$cmod, details = 0)), terms(stepwise(models$cmod, details = 0)))
logistic <- glm(a ~ x, binomial, cases)
identical(add1(unserialize(serialize(logistic, NULL)), ~ . + z), add1(logistic, ~ . + z))

# R needs the family's own initializer, and the reflections of a large QR decomposition.
contains(logistic, "make.link")
large <- lm(y ~ g, data.frame(y = rnorm(6000), g = gl(30, 200)))
c(is.null(large$qr$qraux), contains(large, "qraux"))
identical(unserialize(serialize(large, NULL)), large)
