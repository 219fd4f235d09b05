package graphics_test

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"chordal/eval"
	"chordal/eval/builtin"
	"chordal/lang"
)

// runScript runs script in a temporary directory and returns its output.
func runScript(t *testing.T, config eval.Config, script string) (stdout, stderr string) {
	t.Helper()
	t.Chdir(t.TempDir())
	t.Setenv("NO_COLOR", "1")
	t.Setenv("CHORDAL_GRAPHICS", map[bool]string{true: "text"}[config.Terminal])
	var stdoutBuffer, stderrBuffer strings.Builder
	config.Stdout, config.Stderr, config.Modules = &stdoutBuffer, &stderrBuffer, builtin.Modules()
	in := eval.New(config)
	for _, err := range []error{in.RunSource(&lang.Source{Name: "test", Text: script}), in.Close()} {
		if err != nil {
			in.Report(err)
		}
	}
	return stdoutBuffer.String(), stderrBuffer.String()
}

func TestScriptFlushesEachPageOnceInOutputOrder(t *testing.T) {
	const script = "cat('before\\n')\nplot(ug(~left:right))\ntitle('Added')\ncat('after\\n')"
	stdout, _ := runScript(t, eval.Config{Terminal: true}, script)
	actual := strings.Join(strings.Fields(strings.ReplaceAll(stdout, "─", "")), " ")
	if actual != "before Added left right after" {
		t.Errorf("unexpected output:\n%s", stdout)
	}
	stdout, _ = runScript(t, eval.Config{Terminal: true, Interactive: true}, script)
	if strings.Count(stdout, "left") != 2 {
		t.Errorf("expected a plot after each interactive statement; actual output:\n%s", stdout)
	}
}

func TestCorrplotSeparatesNumbersInTextMode(t *testing.T) {
	stdout, _ := runScript(t, eval.Config{Terminal: true}, "corrplot(cor(mtcars[1:7]))")
	actual := regexp.MustCompile(`[█▓▒░]-?\d\.\d\d[█▓▒░]`).FindAllString(stdout, -1)
	if len(actual) != 49 {
		t.Errorf("%d numbers are inside their tiles, expected 49, in\n%s", len(actual), stdout)
	}
	stdout, _ = runScript(t, eval.Config{Terminal: true}, "corrplot(cor(mtcars))")
	if strings.ContainsAny(stdout, "▀▄") {
		t.Errorf("tiles contain half-block characters in\n%s", stdout)
	}
}

func TestPagesAreSavedWithoutTerminal(t *testing.T) {
	stdout, stderr := runScript(t, eval.Config{}, "plot(ug(~a:b))\ndrawGraph(matrix(c(0, 0, 1, 0), 2))")
	file, err := os.ReadFile("Rplot001.svg")
	if stdout != "" || stderr != "Plot saved as Rplot001.svg\nPlot saved as Rplot002.svg\n" || err != nil ||
		!strings.Contains(string(file), ">a</text>") {
		t.Errorf("stdout %q, stderr %q, error %v", stdout, stderr, err)
	}
}

func TestEachPageOfAFileDeviceIsNumbered(t *testing.T) {
	runScript(t, eval.Config{}, `png("page%02d.png"); par(mfrow = c(2, 2)); for (i in 1:5) plot(i)`)
	if files, err := os.ReadDir("."); err != nil || len(files) != 2 || files[1].Name() != "page02.png" {
		t.Errorf("files %v, expected page01.png and page02.png; error %v", files, err)
	}
}

func TestChartsRenderLabelsInTextAndSVG(t *testing.T) {
	const data = `d <- data.frame(height = c(1, 4, 2, 8, 5, 7), weight = c(2, 5, 4, 9, 4, 6),
		kind = factor(c("cat", "dog")), place = c("in", "in", "out"))
		m <- as.matrix(d[1:2]); `
	for code, labels := range map[string]string{
		`plot(weight ~ height, d, col = kind); legend("top", c("key"), pch = 1)`: "height weight key",
		`plot(weight ~ kind, d)`:                                     "cat dog weight",
		`plot(table(d$kind, d$place), shade = TRUE)`:                 "cat dog in out",
		`hist(d$height, main = expression(chi^2))`:                   "χ² Frequency",
		`barplot(table(d$place, d$kind), legend = TRUE)`:             "cat dog out",
		`pie(table(d$kind))`:                                         "cat dog",
		`pairs(m, panel = panel.smooth)`:                             "height weight",
		`fourfoldplot(table(d$kind, d$place))`:                       "cat out",
		`assocplot(table(d$kind, d$place))`:                          "cat dog out",
		`spineplot(kind ~ place, d)`:                                 "cat dog out place",
		`with(d, interaction.plot(place, kind, weight))`:             "cat dog out weight",
		`stripchart(weight ~ kind, d, method = "stack")`:             "cat dog weight",
		`dotchart(table(d$kind, d$place))`:                           "cat dog out:",
		`heatmap(m)`:                                                 "height weight",
		`corrplot(cor(m), method = "number")`:                        "height 0.89",
		`contour(outer(1:9, 1:9), levels = 33)`:                      "33",
		`plot(lm(weight ~ height, d))`:                               "Leverage",
		`plot(hclust(dist(c(one = 1, two = 2, six = 6))))`:           "one two six",
		`plot(rip(ug(~aa:bb + bb:cc)))`:                              "aa bb cc",
		`plot(dmod(~kind:place, table(d[3:4])), highlight = "kind")`: "kind place",
		`qgraph(cor(m), edge.labels = TRUE)`:                         "height weight 0.89",
	} {
		terminalOutput, stderr := runScript(t, eval.Config{Terminal: true},
			data+"svg('a.svg'); "+code+"; invisible(dev.off()); "+code)
		svg, _ := os.ReadFile("a.svg")
		for label := range strings.FieldsSeq(labels) {
			if stderr != "" || !strings.Contains(terminalOutput, label) || !strings.Contains(string(svg), label) {
				t.Errorf("%s: label %q is missing:\n%s%s", code, label, stderr, terminalOutput)
			}
		}
	}
}

func TestTextModeLabelsAreNotTruncatedOrMerged(t *testing.T) {
	for code, expected := range map[string][]string{
		`fourfoldplot(UCBAdmissions[, , 1])`: {
			"Male", "Female", "Admit: Admitted", "Admit: Rejected",
		},
		`plot(hclust(dist(mtcars[1:12, ])))`: {
			"Mazda RX4 Wag", "Datsun 710", "Hornet 4 Drive", "Valiant", "Merc 450SE",
		},
		`heatmap(as.matrix(mtcars))`: {
			"Toyota Corona", "Porsche 914-2", "Datsun 710", "Volvo 142E", "Maserati Bora", "qsec",
		},
		`plot(0:9, type = "n"); text(c(5, 5.2), 5, c("41", "33"))`:            {" 41 ", " 33 "},
		`mosaicplot(sex ~ kind, data.frame(sex = c("F", "M"), kind = "cat"))`: {"F", "M", "cat"},
	} {
		terminalOutput, stderr := runScript(t, eval.Config{Terminal: true}, code)
		if stderr != "" || slices.ContainsFunc(expected, func(name string) bool {
			return !strings.Contains(terminalOutput, name)
		}) {
			t.Errorf("%s: not all of the labels %q are present:\n%s%s", code, expected, stderr, terminalOutput)
		}
	}
}

func TestMissingGlyphsRaiseWarning(t *testing.T) {
	for device, expectsWarning := range map[string]bool{"png": true, "pdf": true, "svg": false} {
		_, stderr := runScript(t, eval.Config{}, device+`("out"); plot(1, main = "図 ⊥ α")`)
		if strings.Contains(stderr, "the font has no 図, so 'out' shows boxes") != expectsWarning {
			t.Errorf("%s: unexpected stderr %q", device, stderr)
		}
	}
}

func TestInvalidInputErrorNamesCause(t *testing.T) {
	for code, message := range map[string]string{
		`plot(1:3, 1:2)`:                          "lengths differ",
		`plot(1, col = "bleu")`:                   "invalid color name 'bleu'",
		`plot(ug(~a:b), layout = diag(3))`:        "a row for each of the 2 nodes",
		`plot(ug(~a:b), highlight = "z")`:         "z",
		`plot(ug(~a:b), vertex.colour = "red")`:   `"vertex.colour" is not a graphical parameter`,
		`png("no/such/directory.png")`:            "its directory does not exist",
		`png(width = 100000, height = 100000)`:    "million pixels",
		`plot(1); abline(NA, 1)`:                  "'a' and 'b' must be finite",
		`curve(sin, 0, NA)`:                       "'to' must be one finite number",
		`plot(1); text(1, 1, character())`:        "zero-length 'labels'",
		`plot(factor(1:2), 1:4)`:                  "lengths differ",
		`image(diag(2), zlim = 1)`:                "'zlim' must be two finite numbers",
		`barplot(1:2, horiz = NA)`:                "'horiz' must be TRUE or FALSE",
		`plot(1); segments(1, 1, NULL, 2)`:        "'x1' is empty",
		`plot(1); arrows(0, 0, 1, 1, code = 4)`:   "'code' must be 0, 1, 2 or 3",
		`plot(1); abline(coef = 1)`:               "'coef' must be",
		`plot(1); abline(0, 1, coef = 2:3)`:       "'a' and 'b' are overridden by 'coef'",
		`plot(1); mtext(character())`:             "zero-length 'text'",
		`plot(1); box("round")`:                   "'which' should be one of",
		`plot(1, log = "z")`:                      "'log' must be",
		`plot(1, axes = c(TRUE, FALSE))`:          "'axes' must be TRUE or FALSE",
		`plot(1, col = mean)`:                     "'col' must be a vector of colours",
		`plot(cars, 1:50)`:                        "'y' cannot be given",
		`contour(diag(2), levels = numeric())`:    "'levels' must be one or more numbers",
		`col2rgb(0)`:                              "'col' must be",
		`gray.colors(3, start = NA)`:              "'start' must be between 0 and 1, not NA",
		`layout_as_tree(ug(~a:b), root = 0)`:      "'root' must be nodes",
		`hist(1:9, breaks = 2:3)`:                 "do not span",
		`hclust(dist(matrix(c(1, NA, 3), 3, 1)))`: "missing",
	} {
		_, stderr := runScript(t, eval.Config{}, code)
		if !strings.Contains(stderr, message) {
			t.Errorf("%s: unexpected stderr %q", code, stderr)
		}
	}
}
