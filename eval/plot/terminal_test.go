package plot

import (
	"context"
	"encoding/base64"
	"image"
	"image/color"
	"image/png"
	"regexp"
	"strings"
	"testing"
)

// A fakeConnection returns the next of its replies for each query.
type fakeConnection struct {
	replies    []string
	queryCount int
}

func (l *fakeConnection) Query(context.Context, string) string {
	l.queryCount++
	if l.queryCount > len(l.replies) {
		return ""
	}
	return l.replies[l.queryCount-1]
}

func (*fakeConnection) Window() Window { return Window{Columns: 80, Rows: 24} }

func newFakeGetenv(variables string) func(string) string {
	return func(name string) string { return extractBetween(" "+variables, " "+name+"=", " ") }
}

func TestDetectCapabilities(t *testing.T) {
	const basicAttributes, sixel, kittyOK = "\x1b[?62;22c", "\x1b[?63;1;2;4;6c", "\x1b_Gi=31;OK\x1b\\"
	formatNameReply := func(text string) string { return "\x1bP>|" + text + "\x1b\\" }
	for _, c := range []struct {
		variables string
		replies   []string // one for each expected query
		expected  Mode
	}{
		{
			"TERM=xterm", []string{formatNameReply("kitty(0.26.5)") + basicAttributes, kittyOK + basicAttributes},
			KittyMode,
		},
		{"TERM=xterm", []string{formatNameReply("XTerm(379)") + sixel, sixel}, SixelMode},
		{
			"TERM=xterm KONSOLE_VERSION=221203",
			[]string{formatNameReply("XTerm(379)") + basicAttributes, basicAttributes}, TextMode,
		},
		{"TERM=xterm", []string{formatNameReply("iTerm2 3.5") + sixel}, ITerm2Mode},
		{"TERM=xterm", []string{formatNameReply("tmux 3.4") + sixel}, TextMode},
		{"TERM=xterm", []string{sixel}, SixelMode},
		{"TERM=xterm", []string{"\x1b[?4;6c"}, TextMode},
		{"TERM=xterm", []string{""}, TextMode},
		{"TERM=xterm-kitty", []string{""}, KittyMode},
		{"TERM_PROGRAM=iTerm.app TMUX=1", nil, TextMode},
		{"TERM=dumb", nil, TextMode},
		{"CHORDAL_GRAPHICS=text", nil, TextMode},
		{"CHORDAL_GRAPHICS=kitty TMUX=1", nil, TextMode},
		{"CHORDAL_GRAPHICS=sixel TMUX=1", []string{basicAttributes}, SixelMode},
		{"CHORDAL_GRAPHICS=iTerm2", []string{basicAttributes}, ITerm2Mode},
	} {
		connection := &fakeConnection{replies: c.replies}
		modeOverride, err := ParseModeOverride(newFakeGetenv(c.variables))
		actual := DetectCapabilities(t.Context(), connection, modeOverride, newFakeGetenv(c.variables))
		if err != nil || actual.Mode != c.expected || connection.queryCount != len(c.replies) {
			t.Errorf("%s with %q returned %s after %d queries, error %v", c.variables, c.replies, actual.Mode,
				connection.queryCount, err)
		}
	}
	actual := DetectCapabilities(t.Context(), &fakeConnection{replies: []string{"\x1b[6;19;10t" + sixel}}, "",
		newFakeGetenv(""))
	if actual.CellSize != image.Pt(10, 19) {
		t.Errorf("cell %v", actual.CellSize)
	}
	if _, err := ParseModeOverride(newFakeGetenv("CHORDAL_GRAPHICS=gif")); err == nil {
		t.Error("an unknown mode was accepted")
	}
}

func renderInTerminal(t *testing.T, mode Mode, label string) string {
	var out strings.Builder
	terminal := Terminal{Out: &out, Window: (&fakeConnection{}).Window, Mode: mode, CellSize: image.Pt(10, 19)}
	if err := terminal.Show(t.Context(), newTestPage(newTwoNodeGraph(label, "b")), 1); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestImagesAlignToCellsAndLeaveCursorBelow(t *testing.T) {
	const rowCount = 21
	extractImage := func(mode Mode) string {
		prefix, remaining, _ := strings.Cut(renderInTerminal(t, mode, "a"), "\x1b7")
		escapeSequence, suffix, _ := strings.Cut(remaining, "\x1b8")
		if prefix != strings.Repeat("\n", rowCount+1)+"\x1b[21A" || suffix != strings.Repeat("\n", rowCount) {
			t.Errorf("%s is positioned by %q and %q", mode, prefix, suffix)
		}
		return escapeSequence
	}
	for mode, framingPattern := range map[Mode]string{
		KittyMode:  `\x1b_G([^;]*c=59,r=21[^;]*|q=2,m=[01]);?|\x1b\\`,
		ITerm2Mode: `\x1b]1337;File=size=\d+;width=59;height=21;inline=1:|\a`,
	} {
		payload := regexp.MustCompile(framingPattern).ReplaceAllString(extractImage(mode), "")
		if bitmap, err := png.Decode(base64.NewDecoder(base64.StdEncoding, strings.NewReader(payload))); err != nil ||
			bitmap.Bounds().Max != image.Pt(590, rowCount*19) {
			t.Errorf("%s: %.80q, error %v", mode, payload, err)
		}
	}
	out := extractImage(SixelMode)
	if !strings.Contains(out, `q"1;1;590;396#`) {
		t.Errorf("sixel starts %.30q", out)
	}
}

func TestMissingGlyphsFallBackToText(t *testing.T) {
	out := renderInTerminal(t, KittyMode, "図")
	if !strings.Contains(out, "図") || strings.Contains(out, "\x1b_G") {
		t.Errorf("actual %.80q", out)
	}
}

func TestQuantizationPreservesBackgroundAndFillColours(t *testing.T) {
	bitmap := image.NewRGBA(image.Rect(0, 0, 100, 100))
	white, fill := color.RGBA{255, 255, 255, 255}, color.RGBA{147, 181, 225, 255}
	for y := range 100 {
		for x := range 100 {
			shade := color.RGBA{uint8(255 - x), uint8(255 - y), uint8(255 - x*y%90), 255}
			bitmap.SetRGBA(x, y, []color.RGBA{shade, white, white, fill}[y/25])
		}
	}
	actual := quantizeColors(bitmap)
	if len(actual.Palette) > 255 || actual.At(0, 30) != white || actual.At(99, 99) != fill {
		t.Errorf("of %d colours, the background is %v and the fill %v", len(actual.Palette), actual.At(0, 30),
			actual.At(99, 99))
	}
	for x := range 100 {
		red := actual.At(x, 10).(color.RGBA).R
		if max(int(red)+x-255, 255-x-int(red)) > 24 {
			t.Errorf("a red of %d became %d", 255-x, red)
		}
	}
}
