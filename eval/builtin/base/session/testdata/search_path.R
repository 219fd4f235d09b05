search()
library(gRim)
search()
print(.packages())
print(library(MASS))
library(gRim)
library(igraph, pos = 5)
search()
detach("package:igraph")
detach(package:MASS)
search()

# Each package has its own names.
"dSep" %in% getNamespaceExports("ggm")
"dmod" %in% ls("package:gRim")
c("sum", "ug", "print.iModel") %in% ls("package:gRim")
exists("sd", "package:stats", inherits = FALSE)
exists("sd", baseenv())
find("sd")
tryCatch(igraph::sum(1:3), error = conditionMessage)
tryCatch(stats::print.lm, error = conditionMessage)
is.function(stats:::print.lm)
identical(graphics::plot, base::plot)
environment(sd)
environment(lapply)
environment(sum)
environmentName(environment(gRbase::ug))
environmentName(parent.env(globalenv()))
environmentName(topenv(environment(median)))
isNamespace(asNamespace("utils"))
tryCatch(assign("sd", 1, "package:stats"), error = conditionMessage)
tryCatch(assign("brand_new", 1, baseenv()), error = function(e) "refused")

# Compiled code sees a change of the search path.
first_column <- function() { data(marks, envir = environment()); names(marks)[1] }
library(ggm)
first_column()
library(bnlearn)
first_column()
first_name <- function() names(marks)[1]
first_name()
detach("package:bnlearn")
first_name()
attach(list(marks = list(attached = 1)), name = "mine", warn.conflicts = FALSE)
first_name()
library(bnlearn)
first_name()
detach("package:bnlearn")
detach("mine")
first_name()

library(bnlearn, include.only = "hc")
ls("package:bnlearn")
library(magrittr, exclude = "extract")
exists("extract", "package:magrittr", inherits = FALSE)

# Built-ins do not call the user's functions.
interaction <- function(...) stop("the user's function")
factor("a"):factor("b")

# A registered method needs no variable.
registerS3method("format", "money", function(x, ...) "10 euros")
format(structure(10, class = "money"))
exists("format.money")
getS3method("format", "money")(1)

# Saved functions and namespaces name their package.
path <- tempfile()
saveRDS(list(stats::sd, asNamespace("stats"), asNamespace("stats"), baseenv()), path)
restored <- readRDS(path)
restored[[1]](1:3)
restored[-1]
