# Version checks in a preamble, and the sizes of objects
getRversion() >= "4.1"
packageVersion("gRbase") > "1.8.10"
numeric_version("1.10") > c("1.9", "1.10.0")
package_version("2.0-1")
compareVersion("1.0", "1.0.1")
R.version$major
object.size(letters)
object.size(iris)
format(object.size(numeric(1e6)), units = "MB")
print(object.size(UCBAdmissions), units = "auto")
library(MASS)
c("package:MASS", "package:stats") %in% search()
detach("package:MASS")
"MASS" %in% .packages()
