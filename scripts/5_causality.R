# Causal questions: intervention, adjustment and instruments

## 5.1 Seeing and doing

# In a causal DAG, each node is computed from its parents and its own noise.
# All the data in this chapter are simulated, so the true effects are known.
# Here a tutor adds 2 points to a pupil's mark, but weak pupils get more tutors.
set.seed(1)
n <- 20000
school <- function(tutor = NULL) {
  weak <- rbinom(n, 1, 0.5)
  if (is.null(tutor)) tutor <- rbinom(n, 1, ifelse(weak == 1, 0.8, 0.2))
  data.frame(weak, tutor, mark = 20 + 2 * tutor - 6 * weak + rnorm(n))
}
pupils <- school()

# Seeing a tutor predicts a lower mark.
round(with(pupils, tapply(mark, tutor, mean)), 1)

# An intervention replaces one equation and keeps the others. Giving everyone a
# tutor raises the mark.
round(mean(school(tutor = 1)$mark) - mean(school(tutor = 0)$mark), 1)

## 5.2 Back-door paths

# The two differ because of a path that enters the exposure from behind.
tutoring <- dagitty("dag { tutor [exposure] mark [outcome] tutor -> mark; tutor <- weak -> mark }")
explain(isAdjustmentSet(tutoring, c()))

# If a set blocks all such paths, compare within its strata, and average over
# the strata as they occur in the whole population.
means <- with(pupils, tapply(mark, list(weak, tutor), mean))
round(sum((means[, "1"] - means[, "0"]) * prop.table(table(pupils$weak))), 1)

# **Exercise.** Why does a randomized trial need no adjustment? A coin replaces
# the parents of the exposure, so no back-door path remains.
explain(adjustmentSets("dag { coin -> tutor -> mark <- weak }", "tutor", "mark"))

## 5.3 Choosing the covariates

# Does exercise lower blood pressure? Part of its effect goes through weight.
health <- dagitty("dag {
  exercise [exposure] pressure [outcome]
  exercise -> weight -> pressure; exercise -> pressure
  exercise <- age -> pressure
  exercise <- job -> stress -> pressure
  exercise -> checkup <- pressure
}")
explain(adjustmentSets(health))

# In a linear model, a total effect is the sum over the directed paths of the
# product of their coefficients: here -0.3 - 0.5 * 0.4 = -0.5.
age <- rnorm(n)
job <- rnorm(n)
stress <- 0.7 * job + rnorm(n)
exercise <- -0.6 * age - 0.5 * job + rnorm(n)
weight <- -0.5 * exercise + rnorm(n)
pressure <- -0.3 * exercise + 0.4 * weight + 0.5 * age + 0.6 * stress + rnorm(n)
checkup <- exercise + pressure + rnorm(n)
people <- data.frame(age, job, stress, exercise, weight, pressure, checkup)
slope <- function(covariates) coef(lm(reformulate(c("exercise", covariates), "pressure"), people))[["exercise"]]
round(c(none = slope(NULL), age.job = slope(c("age", "job")), age.stress = slope(c("age", "stress"))), 2)

# **Exercise.** Both minimal sets are valid. Which is more precise? The one
# that explains more of the outcome and less of the exposure.
error <- function(f) coef(summary(lm(f, people)))["exercise", "Std. Error"]
signif(c(job = error(pressure ~ exercise + age + job), stress = error(pressure ~ exercise + age + stress)), 2)

## 5.4 Covariates that do harm

# Adjusting for a mediator removes the part of the effect that goes through it.
explain(isAdjustmentSet(health, c("age", "job", "weight")))

# In this model what remains is the direct effect, -0.3.
adjustmentSets(health, effect = "direct")
round(slope(c("age", "job", "weight")), 2)

# Adjusting for a common effect creates an association of its own. So does
# studying only the people who came for a checkup.
explain(isAdjustmentSet(health, c("age", "job", "checkup")))
round(slope(c("age", "job", "checkup")), 2)

# **Exercise.** Is it always safe to adjust for what was measured before the
# exposure? Here z may come first, and is associated with both x and y.
early <- dagitty("dag { u [latent] v [latent] x -> y; x <- u -> z <- v -> y }")
isAdjustmentSet(early, c(), "x", "y")
explain(isAdjustmentSet(early, "z", "x", "y"))

## 5.5 Testing the graph

# The conclusions rest on the missing edges, and those can be tested. Each row
# is a partial correlation that the graph says is zero.
tests <- localTests(health, people, type = "cis")
c(statements = nrow(tests), largest = round(max(abs(tests$estimate)), 2))

# **Exercise.** Leave out the edge from age to pressure. Do the data object?
wrong <- dagitty("dag { exercise -> weight -> pressure; age -> exercise -> pressure
                        exercise <- job -> stress -> pressure; exercise -> checkup <- pressure }")
tests <- localTests(wrong, people, type = "cis")
round(tests[which.max(abs(tests$estimate)), "estimate", drop = FALSE], 2)

# Passing every test does not prove a graph: an equivalent DAG passes them too,
# and may need another adjustment.
adjustmentSets("dag { x -> y; x <- z -> y }", "x", "y")
adjustmentSets("dag { x -> y; x -> z -> y }", "x", "y")

## 5.6 Instruments

# If a common cause is not measured, there may be no valid set.
wages <- dagitty("dag {
  study [exposure] wage [outcome] ability [latent]
  distance -> study -> wage; study <- ability -> wage; distance <- city -> wage
}")
explain(adjustmentSets(wages))

# An instrument moves the exposure, and reaches the outcome in no other way.
# The distance from a college is one, among people whose towns are alike.
explain(instrumentalVariables(wages))

# In a linear model the effect, here 0.4, is then a ratio of two slopes.
ability <- rnorm(n)
city <- rnorm(n)
distance <- -0.7 * city + rnorm(n)
study <- -0.8 * distance + ability + rnorm(n)
wage <- 0.4 * study + ability + 0.5 * city + rnorm(n)
round(c(regression = coef(lm(wage ~ study + city))[["study"]],
        instrument = coef(lm(wage ~ distance + city))[["distance"]] /
          coef(lm(study ~ distance + city))[["distance"]]), 2)

# **Exercise.** What happens if city is left out? The path through it is then
# open, and the ratio is biased.
round(cov(wage, distance) / cov(study, distance), 2)

## 5.7 The front door

# A mediator can also get round a hidden common cause, if it carries the whole
# effect and the hidden cause does not act on it. Each half is then identified.
front <- dagitty("dag { u [latent] x -> m -> y; x <- u -> y }")
adjustmentSets(front, "x", "m")
explain(adjustmentSets(front, "m", "y"))

# **Exercise.** Recover the effect 0.5 * 0.8 = 0.4 from the two halves.
u <- rnorm(n)
x <- u + rnorm(n)
m <- 0.5 * x + rnorm(n)
y <- 0.8 * m + u + rnorm(n)
round(c(regression = coef(lm(y ~ x))[["x"]], front.door = coef(lm(m ~ x))[["x"]] * coef(lm(y ~ m + x))[["m"]]), 2)
