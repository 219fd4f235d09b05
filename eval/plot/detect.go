package plot

import (
	"context"
	"fmt"
	"image"
	"regexp"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"chordal/graphs/draw"
)

// A Mode is a display protocol for figures that are not written to a file.
type Mode string

// The modes, with their values in the environment variable CHORDAL_GRAPHICS.
const (
	TextMode   Mode = "text"
	KittyMode  Mode = "kitty"
	ITerm2Mode Mode = "iterm2"
	SixelMode  Mode = "sixel"
	SVGMode    Mode = "svg"
)

// ParseModeOverride returns the mode that CHORDAL_GRAPHICS names, or "" if it is not set.
func ParseModeOverride(getenv func(string) string) (Mode, error) {
	modeOverride := Mode(strings.ToLower(getenv("CHORDAL_GRAPHICS")))
	if !slices.Contains([]Mode{"", TextMode, KittyMode, ITerm2Mode, SixelMode, SVGMode}, modeOverride) {
		return "", fmt.Errorf("CHORDAL_GRAPHICS must be text, kitty, iterm2, sixel or svg, not %q", modeOverride)
	}
	return modeOverride, nil
}

// A TerminalConnection is a connection to the user's terminal.
type TerminalConnection interface {
	// Query sends the escape sequences in queries, followed by the device attributes request, which every
	// terminal answers. It returns the replies, or "" if there are none.
	Query(ctx context.Context, queries string) string
	Window() Window
}

// A Window is a terminal's size.
type Window struct {
	Columns, Rows int
	CellSize      image.Point // in pixels; zero if unknown
}

// Capabilities describes the graphics support of a terminal.
type Capabilities struct {
	Mode     Mode
	Depth    draw.ColorDepth
	CellSize image.Point // in pixels, as the terminal reported it; zero if it did not
	// MaxImagePixels is the maximum width or height of an image, or 0 for no limit.
	MaxImagePixels int
}

// DetectCapabilities returns the capabilities of the terminal; a non-empty modeOverride selects the mode. It
// queries the terminal, because ssh forwards few environment variables and those may describe another
// terminal.
func DetectCapabilities(
	ctx context.Context, connection TerminalConnection, modeOverride Mode, getenv func(string) string,
) Capabilities {
	const cellSizeOperation, xtermMaxPixels = 16, 1000 // a window operation; xterm's maxGraphicSize
	capabilities := Capabilities{Mode: modeOverride, Depth: detectColorDepth(getenv)}
	term := getenv("TERM")
	isMultiplexed := getenv("TMUX") != "" || getenv("ZELLIJ") != "" || containsAny(term, "screen", "tmux")
	var replies, terminalName string
	if modeOverride == SixelMode || modeOverride != TextMode && !isMultiplexed && term != "dumb" {
		replies = connection.Query(ctx, ansi.RequestNameVersion+ansi.WindowOp(cellSizeOperation))
		terminalName = strings.ToLower(extractBetween(replies, "\x1bP>|", "\x1b"))
		// not every terminal reports it
		_, _ = fmt.Sscanf(extractBetween(replies, "\x1b[6;", "t"), "%d;%d", &capabilities.CellSize.Y,
			&capabilities.CellSize.X)
	}
	if strings.HasPrefix(terminalName, "xterm(") {
		capabilities.MaxImagePixels = xtermMaxPixels
	}
	switch {
	case modeOverride == SixelMode || modeOverride == TextMode:
	case isMultiplexed || containsAny(terminalName, "tmux", "zellij"):
		// Multiplexers discard kitty and iTerm2 images, and report sixel support regardless of the outer
		// terminal.
		capabilities.Mode = TextMode
	case modeOverride != "":
	case replies == "":
		capabilities.Mode = inferModeFromEnvironment(getenv)
	case containsAny(terminalName, "iterm2", "wezterm", "mintty"):
		capabilities.Mode = ITerm2Mode
	case terminalName != "" && supportsKitty(ctx, connection): // terminals too old to report a name may echo the query
		capabilities.Mode = KittyMode
	case hasSixel(replies):
		capabilities.Mode = SixelMode
	default:
		capabilities.Mode = TextMode
	}
	return capabilities
}

func supportsKitty(ctx context.Context, connection TerminalConnection) bool {
	query := ansi.KittyGraphics([]byte("AAAA"), "a=q", "i=31", "s=1", "v=1", "t=d", "f=24")
	return strings.Contains(connection.Query(ctx, query), "\x1b_Gi=31;OK")
}

// hasSixel reports whether the device attributes in replies include 4, after the first, which is the model.
func hasSixel(replies string) bool {
	return regexp.MustCompile(`\x1b\[\?[0-9;]*;4[;c]`).MatchString(replies)
}

// inferModeFromEnvironment is the fallback for a terminal that did not reply to queries.
func inferModeFromEnvironment(getenv func(string) string) Mode {
	term, program := getenv("TERM"), getenv("TERM_PROGRAM")
	switch {
	case containsAny(term, "kitty", "ghostty"):
		return KittyMode
	case containsAny(program, "iTerm.app", "WezTerm", "mintty") || program == "" && getenv("LC_TERMINAL") == "iTerm2":
		return ITerm2Mode
	case containsAny(term, "foot", "mlterm", "contour", "yaft", "sixel") ||
		program == "" && getenv("KONSOLE_VERSION") >= "220400":
		return SixelMode
	}
	return TextMode
}

// detectColorDepth follows the conventions of NO_COLOR and COLORTERM.
func detectColorDepth(getenv func(string) string) draw.ColorDepth {
	switch {
	case getenv("NO_COLOR") != "" || getenv("TERM") == "dumb":
		return draw.NoColor
	case getenv("COLORTERM") == "truecolor" || getenv("COLORTERM") == "24bit":
		return draw.TrueColor
	}
	return draw.Colors256
}

func containsAny(text string, substrings ...string) bool {
	return slices.ContainsFunc(substrings, func(substring string) bool { return strings.Contains(text, substring) })
}

func extractBetween(text, start, end string) string {
	_, remaining, _ := strings.Cut(text, start)
	substring, _, _ := strings.Cut(remaining, end)
	return substring
}
