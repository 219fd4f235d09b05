package graphics_test

import (
	"os"
	"testing"

	"chordal/eval"
)

// renderSVG returns the first page that code draws.
func renderSVG(t *testing.T, code string) string {
	t.Helper()
	_, stderr := runScript(t, eval.Config{}, `svg("page.svg"); `+code)
	page, err := os.ReadFile("page.svg")
	if stderr != "" || err != nil {
		t.Fatalf("%s: stderr %q, error %v", code, stderr, err)
	}
	return string(page)
}

func TestFormalOptionsChangeThePage(t *testing.T) {
	// Each key is a call without its closing parenthesis.
	for call, options := range map[string][]string{
		`plot(1:3`:                                {`asp = 5`, `axes = FALSE`, `panel.first = grid()`},
		`barplot(1:3`:                             {`ylim = c(0, 9)`, `log = "y"`, `offset = 2`},
		`hist(c(1, 2, 2, 9)`:                      {`xlim = c(0, 20)`, `nclass = 9`, `labels = TRUE`},
		`boxplot(breaks ~ wool, warpbreaks`:       {`horizontal = TRUE`, `subset = breaks < 30`},
		`stripchart(breaks ~ wool, warpbreaks`:    {`dlab = "count"`, `vertical = TRUE`},
		`pairs(trees`:                             {`horInd = 1:2`, `verInd = 2:3`, `upper.panel = NULL`, `log = "xy"`},
		`pairs(~ Ozone + Wind + Temp, airquality`: {`na.action = na.omit`},
		`mosaicplot(Titanic`:                      {`shade = TRUE`, `sort = 4:1`},
		`image(diag(2)`:                           {`xlim = c(0, 5)`, `col = 1:2`},
		`qqnorm(1:5, datax = TRUE`:                {`ylim = c(0, 9)`},
		`heatmap(as.matrix(trees)`:                {`labCol = 1:3`, `add.expr = abline(v = 2)`},
		`plot(as.dendrogram(hclust(dist(1:4)))`:   {`horiz = TRUE`, `leaflab = "none"`},
		`corrplot(cor(trees), "number", order = "hclust"`: {
			`addrect = 2`, `col.lim = c(0, 1)`, `addCoefasPercent = TRUE`, `tl.pos = "n"`, `diag = FALSE`,
		},
	} {
		defaultPage := renderSVG(t, call+")")
		for _, option := range options {
			if renderSVG(t, call+", "+option+")") == defaultPage {
				t.Errorf("%s has no effect in %s)", option, call)
			}
		}
	}
}

func TestEquivalentCallsDrawTheSamePage(t *testing.T) {
	for code, equivalentCode := range map[string]string{
		`(function(limits) hist(1:9, xlim = limits))()`:        `hist(1:9)`,
		`plot(cars); text(dist ~ speed, cars, labels = dist)`:  `plot(cars); text(cars$speed, cars$dist, cars$dist)`,
		`boxplot(x = breaks ~ wool, data = warpbreaks)`:        `boxplot(breaks ~ wool, warpbreaks)`,
		`pdf(NULL); plot(1:3); invisible(dev.copy(which = 2))`: `plot(1:3)`,
	} {
		if renderSVG(t, code) != renderSVG(t, equivalentCode) {
			t.Errorf("%s differs from %s", code, equivalentCode)
		}
	}
}
