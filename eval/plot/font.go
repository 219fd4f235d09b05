package plot

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"codeberg.org/go-fonts/dejavu/dejavusans"
	"codeberg.org/go-fonts/dejavu/dejavusansbold"
	"codeberg.org/go-fonts/dejavu/dejavusansboldoblique"
	"codeberg.org/go-fonts/dejavu/dejavusansoblique"
	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// A typeface is one style of DejaVu Sans, which has Greek letters and symbols such as ⊥. It is parsed on
// first use.
type typeface struct {
	once       sync.Once
	parsedFont *sfnt.Font
}

var typefaces [4]typeface

func (f Font) styleIndex() (index int) {
	if f.Bold {
		index++
	}
	if f.Italic {
		index += 2
	}
	return index
}

func (f Font) ttfData() []byte {
	return [...][]byte{dejavusans.TTF, dejavusansbold.TTF, dejavusansoblique.TTF,
		dejavusansboldoblique.TTF}[f.styleIndex()]
}

func (f Font) loadTypeface() *sfnt.Font {
	face := &typefaces[f.styleIndex()]
	face.once.Do(func() {
		var err error
		face.parsedFont, err = sfnt.Parse(f.ttfData())
		if err != nil {
			panic("plot: a bundled font is corrupt: " + err.Error())
		}
	})
	return face.parsedFont
}

func (f Font) pointSize() float64 { return textSize * f.Scale }

// baselineOffset returns the distance from the vertical centre of a capital letter down to the baseline.
func (f Font) baselineOffset() float64 { return 0.36 * f.pointSize() }

// MeasureTextWidth returns the width in points of one line of text. A character without a glyph counts as one em,
// which suits East Asian scripts.
func MeasureTextWidth(text string, f Font) (width float64) {
	const em = 1024
	face := f.loadTypeface()
	var buffer sfnt.Buffer
	for _, character := range text {
		advance := fixed.I(em)
		if glyph, err := face.GlyphIndex(&buffer, character); err == nil && glyph != 0 {
			advance, _ = face.GlyphAdvance(&buffer, glyph, fixed.I(em), font.HintingNone)
		}
		width += float64(advance) / float64(fixed.I(em))
	}
	return width * f.pointSize()
}

// missingGlyphList records the first few characters that a surface could not render.
type missingGlyphList []rune

// replaceMissingGlyphs returns text with a box in place of each character that has no glyph in f or exceeds
// maxRune, and records those characters. Zero-width characters without a glyph are removed.
func (l *missingGlyphList) replaceMissingGlyphs(text string, f Font, maxRune rune) string {
	const maxRecorded = 20
	var buffer sfnt.Buffer
	return strings.Map(func(character rune) rune {
		if glyph, err := f.loadTypeface().GlyphIndex(&buffer, character); err == nil && glyph != 0 &&
			character <= maxRune {
			return character
		}
		if unicode.In(character, unicode.Cf, unicode.Variation_Selector) {
			return -1
		}
		if len(*l) < maxRecorded && !slices.Contains(*l, character) {
			*l = append(*l, character)
		}
		return '□'
	}, text)
}
