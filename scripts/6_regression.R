# Regression graphs: marginal independence and joint responses

## 6.1 Bidirected graphs

# A missing bidirected edge says that two variables are independent when
# nothing is given. In a matrix, such an edge has the code 100.
path <- makeMG(bg = UG(~ A*B + B*C + C*D))
drawGraph(path)
independencies(path, "pairwise")

# Conditioning works the other way round from an undirected graph. Every inner
# node of a path is a collider, so giving it opens the path.
explain(holds("A _||_ C | B", path))

# The connected-set property has a statement for each connected set: it is
# independent of all that no edge joins to it.
independencies(path, "connected")

# **Exercise.** Does the pairwise property imply the connected-set one? Only
# with composition, which Gaussian distributions have and tables need not.
pairwise <- independencies(path, "pairwise")
implies(pairwise, "A _||_ C, D", "graphoid")
implies(pairwise, "A _||_ C, D", "compositional")

# **Exercise.** Find a DAG that gives this graph when one node is hidden.
hidden <- DAG(B ~ A + U, C ~ U + D)
all(holds(independencies(path, "global"), hidden))

## 6.2 Fitting a covariance graph

# For Gaussian data, a missing edge is a zero covariance. Two of the
# correlations among these four coping scores are close to zero.
round(cov2cor(stress), 2)
cycle <- makeMG(bg = UG(~ Y*V + V*U + U*X + X*Y))
coping <- fitRegressionGraph(cycle, stress, n = 72)
anova(coping)
round(cov2cor(fitted(coping)), 2)

# **Exercise.** The undirected cycle has as many parameters, but puts the zeros
# in the inverse. Which of the two fits better?
round(c(bidirected = deviance(coping), undirected = deviance(fitRegressionGraph(cycle / 100, stress, n = 72))), 2)

## 6.3 Blocks of joint responses

# A regression graph orders its variables in blocks. The context comes first,
# with undirected edges. Each later block is regressed on its past, and its
# bidirected edges are the associations that those regressions leave.
study <- makeMG(ug = UG(~ age*income), dg = DAG(diet ~ income, sport ~ age, weight ~ diet + sport, pulse ~ sport),
                bg = UG(~ diet*sport + weight*pulse))
drawGraph(study)
factorization(study)

# The ordered property reads the blocks one at a time.
independencies(study, "ordered")

# A response is regressed on the past, and not on the others in its block.
holds(c("diet _||_ age | income", "diet _||_ age | income, sport"), study)

# **Exercise.** Join diet and sport by an undirected edge instead. In that chain
# graph, which of the two statements holds?
chain <- makeMG(ug = UG(~ age*income + diet*sport), dg = DAG(diet ~ income, sport ~ age))
holds(c("diet _||_ age | income", "diet _||_ age | income, sport"), chain)

## 6.4 Gaussian regressions

# Draw 300 cases from the graph. A shared error makes each bidirected edge.
set.seed(2)
n <- 300
habit <- rnorm(n)
build <- rnorm(n)
age <- rnorm(n)
income <- 0.5 * age + rnorm(n)
diet <- 0.6 * income + habit + 0.5 * rnorm(n)
sport <- -0.7 * age + habit + 0.5 * rnorm(n)
weight <- -0.5 * diet - 0.4 * sport + build + rnorm(n)
pulse <- -0.8 * sport + build + rnorm(n)
people <- data.frame(age, income, diet, sport, weight, pulse)

# In the names, ~ marks a slope, ~~ a residual covariance and -- a concentration.
# The deviance splits into one test for each block.
fit <- fitRegressionGraph(study, people)
summary(fit)

# **Exercise.** diet and sport have different parents and correlated errors, so
# least squares on each alone wastes information. By how much does the joint
# fit reduce the standard error of the slope of diet?
alone <- summary(lm(diet ~ income, people))$coefficients["income", "Std. Error"]
round(c(alone = alone, joint = sqrt(vcov(fit)["diet ~ income", "diet ~ income"])), 3)

# **Exercise.** Test the edge between weight and pulse.
smaller <- study
smaller["weight", "pulse"] <- smaller["pulse", "weight"] <- 0
anova(fitRegressionGraph(smaller, people), fit)

## 6.5 Tables

# A log-linear interaction describes variables given all the others. Marginal
# independence needs interactions that are computed in margins: here the logit
# of each of two binary variables, and their log odds ratio.
link <- marg.param(c(2, 2), c("l", "l"))
p <- c(0.4, 0.1, 0.2, 0.3)
eta <- drop(link$C %*% log(link$M %*% p))
round(eta, 3)

# **Exercise.** Keep the two logits and set the log odds ratio to zero. Show that
# the table becomes the product of its margins.
all.equal(binve(c(eta[1:2], 0), link$C, link$M, link$G), as.vector(outer(c(0.6, 0.4), c(0.5, 0.5))))

# Take blood pressure and lipoproteins as joint responses to smoking and
# physical work. Each has a logistic regression, and so has their odds ratio.
risks <- makeMG(ug = UG(~ smoke*phys), dg = DAG(systol ~ smoke, protein ~ smoke + phys), bg = UG(~ systol*protein))
heart <- fitRegressionGraph(risks, reinis)
plot(heart)
anova(heart)
round(cbind(estimate = coef(heart), se = sqrt(diag(vcov(heart)))), 2)

# The fitted table satisfies the graph's statement exactly; the data do not.
statement <- independencies(risks, "ordered")
statement
c(fitted = holds(statement, fitted(heart)), observed = holds(statement, reinis))

# **Exercise.** Can the edge from smoke to protein go as well?
risks["smoke", "protein"] <- 0
anova(fitRegressionGraph(risks, reinis), heart)
