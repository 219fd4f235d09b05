package plot

import (
	_ "embed"
	"encoding/hex"
	"math"
	"strconv"
	"strings"
)

// colorTable has a line for each X11 colour: its name, its value, and for many
// the values of the shades name1 to name4.
//
//go:embed colors.txt
var colorTable string

// Grey returns a grey between black, at 0, and white, at 1.
func Grey(level float64) Color { return RGB(level, level, level, 1) }

// RGB returns the colour with the specified channel intensities, each from 0 to 1.
func RGB(red, green, blue, alpha float64) Color {
	toChannel := func(intensity float64) uint8 { return uint8(255*max(0, min(intensity, 1)) + 0.5) }
	return Color{R: toChannel(red), G: toChannel(green), B: toChannel(blue), A: toChannel(alpha)}
}

// HSV returns a colour from its hue, saturation and value, each from 0 to 1.
func HSV(hue, saturation, value, alpha float64) Color {
	sector, sectorFraction := math.Modf(6 * hue)
	minimum := value * (1 - saturation)
	decreasingChannel := value * (1 - saturation*sectorFraction)
	increasingChannel := value * (1 - saturation*(1-sectorFraction))
	channels := [...][3]float64{
		{value, increasingChannel, minimum}, {decreasingChannel, value, minimum}, {minimum, value, increasingChannel},
		{minimum, decreasingChannel, value}, {increasingChannel, minimum, value}, {value, minimum, decreasingChannel},
	}[int(sector)%6]
	return RGB(channels[0], channels[1], channels[2], alpha)
}

// ParseColor parses a colour name, or # followed by 3, 4, 6 or 8 hexadecimal digits.
func ParseColor(text string) (c Color, ok bool) {
	if digits, ok := strings.CutPrefix(text, "#"); ok {
		return parseHex(digits)
	}
	name := strings.ToLower(strings.ReplaceAll(text, " ", ""))
	baseName := strings.TrimRight(name, "0123456789")
	shade, err := strconv.Atoi(name[len(baseName):])
	switch {
	case name == "transparent" || text == "NA":
		return Color{R: 255, G: 255, B: 255}, true
	case err == nil && shade <= 100 && (baseName == "gray" || baseName == "grey"):
		level := uint8(float64(shade)*2.55 + 0.5)
		return Color{R: level, G: level, B: level, A: 255}, true
	case baseName != name && (err != nil || shade == 0):
		return Color{}, false
	}
	for line := range strings.Lines(colorTable) {
		if len(line) > len(baseName) && line[len(baseName)] == ' ' && line[:len(baseName)] == baseName {
			values := strings.Fields(line)[1:]
			if shade < len(values) {
				return parseHex(values[shade])
			}
		}
	}
	return Color{}, false
}

func parseHex(digits string) (c Color, ok bool) {
	shortDigits := digits
	if len(shortDigits) == 3 || len(shortDigits) == 4 {
		digits = ""
		for i := range len(shortDigits) {
			digits += shortDigits[i:i+1] + shortDigits[i:i+1]
		}
	}
	channels, err := hex.DecodeString(digits)
	if err != nil || len(channels) < 3 || len(channels) > 4 {
		return Color{}, false
	}
	channels = append(channels, 255)
	return Color{R: channels[0], G: channels[1], B: channels[2], A: channels[3]}, true
}

// ListColorNames returns the names that ParseColor accepts, in R's order.
func ListColorNames() (names []string) {
	for line := range strings.Lines(colorTable) {
		fields := strings.Fields(line)
		firstShade, lastShade := 1, len(fields)-2
		if fields[0] == "gray" || fields[0] == "grey" {
			firstShade, lastShade = 0, 100
		}
		names = append(names, fields[0])
		for shade := firstShade; shade <= lastShade; shade++ {
			names = append(names, fields[0]+strconv.Itoa(shade))
		}
	}
	return names
}

// InterpolateColor returns the colour at fraction, from 0 to 1, of a linear gradient through evenly spaced stops.
func InterpolateColor(stops []Color, fraction float64) Color {
	position := max(0, min(fraction, 1)) * float64(len(stops)-1)
	from, to := stops[int(position)], stops[min(int(position)+1, len(stops)-1)]
	interpolateChannel := func(a, b uint8) uint8 {
		return uint8(float64(a) + (float64(b)-float64(a))*(position-math.Floor(position)))
	}
	return Color{
		R: interpolateChannel(from.R, to.R), G: interpolateChannel(from.G, to.G), B: interpolateChannel(from.B, to.B),
		A: interpolateChannel(from.A, to.A),
	}
}

// HCL returns the sRGB colour nearest to a hue, in degrees, chroma and
// luminance: polar coordinates in CIE Luv, under daylight D65.
func HCL(hue, chroma, luminance float64) Color {
	const whiteU, whiteV = 0.1978398, 0.4683363
	if luminance <= 0 {
		return Grey(0)
	}
	y := luminance / 903.3
	cubeRoot := (luminance + 16) / 116
	if luminance > 8 {
		y = cubeRoot * cubeRoot * cubeRoot
	}
	sine, cosine := math.Sincos(hue * math.Pi / 180)
	u, v := chroma*cosine/(13*luminance)+whiteU, chroma*sine/(13*luminance)+whiteV
	x, z := 9*y*u/(4*v), y*(12-3*u-20*v)/(4*v)
	applyGamma := func(linear float64) float64 {
		if linear > 0.00304 {
			return 1.055*math.Pow(linear, 1/2.4) - 0.055
		}
		return 12.92 * linear
	}
	return RGB(applyGamma(3.240479*x-1.537150*y-0.498535*z), applyGamma(-0.969256*x+1.875992*y+0.041556*z),
		applyGamma(0.055648*x-0.204043*y+1.057311*z), 1)
}
