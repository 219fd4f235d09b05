report <- function(expr) cat(tryCatch({ expr; "no error" }, error = conditionMessage), "\n")
Person <- setClass("Person", representation(name = "character", age = "numeric"), prototype(age = NA_real_))
ada <- Person(name = "Ada", age = 36)
ada
isVirtualClass("Person")
c(isS4(ada), is(ada, "Person"), is.object(ada))
class(ada)
ada@age <- ada@age + 1
slot(ada, "name") <- "Ada L"
c(ada@name, slot(ada, "age"))
new("Person")@age
slotNames("Person")
getSlots("Person")
showClass("Person")
str(ada)
report(ada@age <- "old")
report(ada@height)
report(Person(name = 1))
report(Person(nme = "x"))

setValidity("Person", function(object) if (length(object@name) != 1) "one name is needed" else TRUE)
report(Person(name = c("a", "b")))
setClass("Student", contains = "Person", slots = c(school = "character"))
bob <- new("Student", ada, school = "Leeds")
is(bob)
c(is(bob, "Person"), inherits(bob, "Person"), extends("Student", "Person"), is(ada, "Student"))
identical(as(bob, "Person"), ada)
report(new("Student", name = character(), school = "x"))
initialize(bob, school = "York")@school

setGeneric("describe", function(x, y, ...) standardGeneric("describe"))
setMethod("describe", signature("Person", "missing"), function(x, y, ...) cat("Person", x@name, "\n"))
setMethod("describe", signature("Student", "missing"), function(x, y, ...) {
  callNextMethod()
  cat("at", x@school, "\n")
})
setMethod("describe", signature(y = "numeric"), function(x, y, digits = 1, ...) round(y, digits))
describe(bob)
describe("a", 2L)
describe(bob, pi, digits = 3)
report(describe(1, "a"))
c(isGeneric("describe"), existsMethod("describe", c("Student", "missing")), hasMethod("describe", c("Student", "integer")))
setGeneric("age<-", function(x, value) standardGeneric("age<-"))
setReplaceMethod("age", "Person", function(x, value) { x@age <- value; validObject(x); x })
age(bob) <- 20
setMethod("show", "Person", function(object) cat("<", object@name, object@age, ">\n"))
bob
print(ada)
list(first = ada)
setMethod("summary", "Person", function(object, ...) object@age)
summary(bob)
summary(1:3)
toString.Person <- function(x, ...) "by S3"
toString(bob)

setClass("Shape", representation("VIRTUAL"))
report(new("Shape"))
setClassUnion("OptionalText", c("character", "NULL"))
setClass("Box", contains = "Shape", slots = list(label = "OptionalText", side = "numeric"))
setMethod("initialize", "Box", function(.Object, ..., side = 1) {
  .Object <- callNextMethod(.Object, ...)
  .Object@side <- side * 2
  .Object
})
new("Box")
new("Box", label = "b", side = 2)@side
setAs("Box", "character", function(from) "a box")
as(new("Box"), "character")

Money <- setClass("Money", contains = "numeric", slots = c(unit = "character"))
price <- Money(c(1, 4), unit = "EUR")
price
price@.Data
price[2]
setMethod("Arith", c("Money", "Money"), function(e1, e2) Money(callGeneric(e1@.Data, e2@.Data), unit = e1@unit))
setMethod("Math", "Money", function(x) paste(.Generic, x@unit))
setMethod("length", "Money", function(x) 99L)
setMethod("[", "Money", function(x, i, ...) Money(x@.Data[i], unit = x@unit))
setMethod("$", "Person", function(x, name) slot(x, name))
(price * price)@.Data
sqrt(price)
length(price)
price[2]@unit
bob$school

path <- tempfile()
saveRDS(bob, path)
describe(readRDS(path))
