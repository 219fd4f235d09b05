# Expanding, changing and building formulas
terms(log(y) ~ a * b + offset(w) - 1)
for (f in list(y ~ a/b/c, y ~ (a + b)/c, y ~ (a + b + c)^2 - a:b, y ~ b:a + a, y ~ a * (b + c)^2, ~ `a b` * c, y ~ 0 + a + 1)) {
  expanded <- terms(f)
  cat(labels(expanded), "|", attr(expanded, "intercept"), "|", attr(expanded, "factors"), "\n")
}
formula(terms(mpg ~ .^2, data = mtcars[1:4]))
update(y ~ a + b, log(.) ~ . * c)
update(y ~ a + offset(w), . ~ . - a)
update(y ~ a, . ~ 0)
update(y ~ a, NULL ~ .)
update(~ a:b + b:c, "~ . - a:b")
reformulate(c("a", "b"), "log(y)", intercept = FALSE)
reformulate("a", "my y")
formula(mtcars[1:3])
(y ~ a + b)[-2]
formula(terms(y ~ a + b + c)[-2])
formula(drop.terms(terms(y ~ a + b + c), 2))
attr(terms(y ~ s(a) + b, specials = "s"), "specials")
drop.scope(~ a * b + c)
add.scope(~ a + b + c + b:a, ~ a * b * c)
