read_svg <- function(drawing) {
  path <- tempfile(fileext = ".svg")
  svg(path)
  force(drawing)
  dev.off()
  readLines(path)
}
model <- loglm(~ Hair * Eye + Sex, HairEyeColor)
actual <- read_svg(plot(model, main = "m"))
identical(actual, read_svg(mosaicplot(HairEyeColor, shade = TRUE, margin = list(1:2, 3), main = "m")))
identical(actual, read_svg(mosaicplot(HairEyeColor, shade = TRUE, main = "m")))
identical(read_svg(plot(model, main = "m", sort = 3:1)),
  read_svg(mosaicplot(aperm(HairEyeColor), shade = TRUE, margin = list(1, 2:3), main = "m")))
