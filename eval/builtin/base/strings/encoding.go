package strings

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"

	"chordal/eval"
	"chordal/eval/builtin/internal/vectorargs"
	"chordal/eval/value"
)

var encodingBuiltins = []eval.Builtin{
	{
		Name: "utf8ToInt", Params: "x", Fn: func(c *eval.Call) value.Value {
			s := readFirstCharacterElement(c)
			if s != value.NAString && utf8.ValidString(s) {
				return value.Of([]rune(s))
			}
			return value.Scalar(value.NAInt)
		},
		Help: "Returns the code point of each character of a string.", Example: `utf8ToInt("A")`,
	},
	{
		Name: "intToUtf8", Params: "x, multiple = FALSE, allow_surrogate_pairs = FALSE", Fn: codePointsToStrings,
		Help: "Creates a string, or one for each, from code points.", Example: `intToUtf8(65:67)`,
	},
	{
		Name: "charToRaw", Params: "x", Fn: func(c *eval.Call) value.Value {
			return value.Of([]byte(value.FormatNAString(readFirstCharacterElement(c))))
		},
		Help: "Returns the bytes of a string.", Example: `charToRaw("AB")`,
	},
	{
		Name: "rawToChar", Params: "x, multiple = FALSE", Fn: bytesToStrings,
		Help: "Creates a string, or one for each, from bytes.", Example: `rawToChar(as.raw(65:67))`,
	},
	{
		Name: "strtoi", Params: "x, base = 0L", Fn: parseIntegers,
		Help:    "Parses integers in a base from 2 to 36, or else as in C, where 0x starts base 16 and 0 base 8.",
		Example: `strtoi("101", base = 2)`,
	},
	{
		Name: "Encoding", Params: "x", Fn: func(c *eval.Call) value.Value {
			return value.Of(value.Map(vectorargs.ReadCharacterVector(c, "x"), func(s string) string {
				if isASCII(s) || !utf8.ValidString(s) {
					return "unknown"
				}
				return "UTF-8"
			}))
		},
		Help:    `Returns "UTF-8" for strings with non-ASCII characters, and otherwise "unknown".`,
		Example: `Encoding(c("a", "Højsgaard"))`,
	},
	{
		Name: "Encoding<-", Params: "x, value", Fn: func(c *eval.Call) value.Value {
			encodings := vectorargs.ReadCharacterVector(c, "value")
			if len(encodings) > 0 {
				return mapStringsWithIndex(c, "x", func(i int, s string) string {
					if encodings[i%len(encodings)] == "latin1" {
						return decodeCharmap(s, charmap.Windows1252)
					}
					return s
				})
			}
			panic(c.NewArgumentError("value", "the name of an encoding"))
		},
		Help:    "Declares the encoding of strings. Those in latin1 are converted to UTF-8.",
		Example: "x <- \"H\\xf8j\"\nEncoding(x) <- \"latin1\"\nx",
	},
	{
		Name: "enc2utf8", Aliases: []string{"enc2native"}, Params: "x", Fn: func(c *eval.Call) value.Value {
			return withStringAttributes(vectorargs.ReadCharacterVector(c, "x"), c.Arg("x"))
		},
		Help: "Returns strings unchanged, since all are stored in UTF-8.", Example: `enc2utf8("Højsgaard")`,
	},
	{
		Name: "validUTF8", Params: "x", Fn: func(c *eval.Call) value.Value {
			return value.Lgls(value.Map(vectorargs.ReadCharacterVector(c, "x"), utf8.ValidString)...)
		},
		Help: "Tests which strings are valid UTF-8.", Example: `validUTF8("Højsgaard")`,
	},
	{
		Name: "iconv", Params: `x, from = "", to = "", sub = NA, mark = TRUE, toRaw = FALSE`, Fn: convertEncoding,
		Help:    "Converts strings from latin1 or windows-1252 to UTF-8, or to ASCII.",
		Example: `iconv("café", "UTF-8", "ASCII//TRANSLIT")`,
	},
}

// readFirstCharacterElement returns the first element of the argument x, which must be a character vector.
func readFirstCharacterElement(c *eval.Call) string {
	vectorargs.ReadCharacterVector(c, "x")
	return readFirstString(c, "x")
}

func codePointsToStrings(c *eval.Call) value.Value {
	if value.IsFactor(c.Arg("x")) {
		panic(c.NewArgumentError("x", "code points"))
	}
	codePoints, hasInvalid := value.AsInt32s(c.Vector("x")), false
	switch {
	case !c.Bool("allow_surrogate_pairs"):
	case c.Bool("multiple"):
		c.Warnf("allow_surrogate_pairs = TRUE is incompatible with multiple = TRUE and will be ignored")
	default:
		codePoints = combineSurrogatePairs(codePoints)
	}
	characters := value.Map(codePoints, func(r rune) string {
		switch {
		case !utf8.ValidRune(r):
			hasInvalid = true
			return value.NAString
		case r == 0:
			return ""
		}
		return string(r)
	})
	switch {
	case c.Bool("multiple"):
		return value.Of(characters)
	case hasInvalid:
		return value.Str(value.NAString)
	}
	return value.Str(strings.Join(characters, ""))
}

// combineSurrogatePairs returns codePoints with each UTF-16 surrogate pair replaced by the code point that it encodes.
func combineSurrogatePairs(codePoints []rune) (result []rune) {
	for _, r := range codePoints {
		last := len(result) - 1
		if last >= 0 && utf16.DecodeRune(result[last], r) != unicode.ReplacementChar {
			result[last] = utf16.DecodeRune(result[last], r)
		} else {
			result = append(result, r)
		}
	}
	return result
}

func bytesToStrings(c *eval.Call) value.Value {
	raw, ok := c.Arg("x").(*value.Raw)
	if !ok {
		panic(c.NewArgumentError("x", "a raw vector"))
	}
	if c.Bool("multiple") {
		return value.Of(value.Map(raw.V, func(b byte) string { return strings.TrimRight(string([]byte{b}), "\x00") }))
	}
	text := strings.TrimRight(string(raw.V), "\x00")
	if strings.Contains(text, "\x00") {
		panic(value.Errorf("embedded nul in string"))
	}
	return value.Str(text)
}

func parseIntegers(c *eval.Call) value.Value {
	requestedBase := c.Int("base")
	if requestedBase != 0 && (requestedBase < 2 || requestedBase > 36) {
		panic(c.NewArgumentError("base", "from 2 to 36"))
	}
	return value.Of(value.Map(vectorargs.ReadAsStrings(c, "x"), func(s string) int32 {
		c.CheckInterrupt()
		base, digits := requestedBase, strings.ToLower(strings.TrimLeft(s, " \t"))
		if base == 16 && strings.Contains(digits, "0x") {
			base = 0 // ParseInt infers the base from the prefix
		}
		n, err := strconv.ParseInt(digits, base, 32)
		// rejects Go's 0b, 0o and _, which C does not accept
		if err != nil || strings.Contains(digits, "_") ||
			base == 0 && !strings.Contains(digits, "x") && strings.ContainsAny(digits, "bo") {
			return value.NAInt
		}
		return int32(n)
	}))
}

func decodeCharmap(s string, table *charmap.Charmap) string {
	return value.Must(table.NewDecoder().String(s))
}

// readEncoding returns the maximum code point of the encoding in the named argument, its table if it is a
// single-byte encoding, and any suffix such as TRANSLIT.
func readEncoding(c *eval.Call, name string) (maxRune rune, table *charmap.Charmap, suffix string) {
	encoding, suffix, _ := strings.Cut(strings.ToUpper(c.String(name)), "//")
	switch strings.NewReplacer("-", "", "_", "").Replace(encoding) {
	case "", "UTF8":
		return unicode.MaxRune, nil, suffix
	case "ASCII", "USASCII":
		return unicode.MaxASCII, nil, suffix
	case "LATIN1", "ISO88591":
		return unicode.MaxRune, charmap.ISO8859_1, suffix
	case "WINDOWS1252", "CP1252":
		return unicode.MaxRune, charmap.Windows1252, suffix
	}
	panic(c.NewArgumentError(name, `"UTF-8", "latin1", "windows-1252" or "ASCII"`))
}

// convertEncoding implements iconv. Resulting strings are always UTF-8: the target encoding only restricts
// their characters.
func convertEncoding(c *eval.Call) value.Value {
	_, source, _ := readEncoding(c, "from")
	maxRune, target, suffix := readEncoding(c, "to")
	substitution := c.StringOr("sub", value.NAString)
	c.ValidateUnusedArguments("mark")
	if c.Arg("x").Type() == value.ListType {
		panic(c.NewArgumentError("x", "a character vector"))
	}
	results := mapStrings(c, "x", func(s string) string {
		if source != nil {
			s = decodeCharmap(s, source)
		}
		var out strings.Builder
		for character := range strings.SplitSeq(s, "") {
			r, _ := utf8.DecodeRuneInString(character)
			isEncodable := r <= maxRune && utf8.ValidString(character)
			if target != nil && isEncodable {
				_, isEncodable = target.EncodeRune(r)
			}
			switch {
			case isEncodable:
				out.WriteString(character)
			case suffix == "TRANSLIT":
				out.WriteString(transliterate(character))
			case suffix == "IGNORE":
			case substitution == value.NAString:
				return substitution
			case substitution == "byte":
				for _, b := range []byte(character) {
					fmt.Fprintf(&out, "<%02x>", b)
				}
			default:
				out.WriteString(strings.Repeat(substitution, len(character)))
			}
		}
		return out.String()
	})
	if c.Bool("toRaw") {
		return value.WithShapeOf(value.Of(value.Map(value.AsStrings(results), func(s string) value.Value {
			return encodeRaw(s, target)
		})), results)
	}
	return results
}

// encodeRaw returns the bytes of s in the single-byte encoding table, or in UTF-8 if table is nil. NA becomes NULL.
func encodeRaw(s string, table *charmap.Charmap) value.Value {
	switch {
	case s == value.NAString:
		return value.Null
	case table != nil:
		s = value.Must(table.NewEncoder().String(s))
	}
	return value.Of([]byte(s))
}

func transliterate(character string) string {
	replacement := strings.NewReplacer("ø", "o", "Ø", "O", "æ", "ae", "Æ", "AE", "ß", "ss", "‘", "'", "’", "'", "“",
		`"`, "”", `"`, "–", "-").Replace(character)
	replacement = strings.TrimRightFunc(norm.NFKD.String(replacement), unicode.IsMark)
	if isASCII(replacement) {
		return replacement
	}
	return "?"
}

// readFirstString returns the first string of the named argument, which may be NA.
func readFirstString(c *eval.Call, name string) string {
	texts := vectorargs.ReadAsStrings(c, name)
	if len(texts) == 0 {
		panic(c.NewArgumentError(name, "one string"))
	}
	if len(texts) > 1 {
		c.Warnf("argument '%s' has length > 1 and only the first element will be used", name)
	}
	return texts[0]
}

// mapStrings applies f to each non-NA string of the argument param.
func mapStrings(c *eval.Call, param string, f func(string) string) value.Value {
	return mapStringsWithIndex(c, param, func(_ int, s string) string { return f(s) })
}

func mapStringsWithIndex(c *eval.Call, param string, f func(int, string) string) value.Value {
	texts := vectorargs.ReadAsStrings(c, param)
	results := make([]string, len(texts))
	for i, s := range texts {
		c.CheckInterrupt()
		results[i] = s
		if s != value.NAString {
			results[i] = f(i, s)
		}
	}
	return withStringAttributes(results, c.Arg(param))
}
