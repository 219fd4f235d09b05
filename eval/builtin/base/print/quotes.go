package print

import (
	"strings"
	"unicode"

	"chordal/eval"
	"chordal/eval/builtin/internal/formatargs"
	"chordal/eval/format"
	"chordal/eval/value"
)

var quoteBuiltins = []eval.Builtin{
	{
		Name:    "encodeString",
		Params:  `x, width = 0L, quote = "", na.encode = TRUE, justify = c("left", "right", "centre", "none")`,
		Fn:      encodeStrings,
		Help:    "Encodes strings with the escapes that print uses, optionally quoted and padded.",
		Example: `cat(encodeString("a\nb", quote = '"'), "\n")`,
	},
	{
		Name: "sQuote", Params: `x, q = getOption("useFancyQuotes")`,
		Fn:   func(c *eval.Call) value.Value { return addQuotes(c, "‘", "’", "'", "`") },
		Help: "Encloses strings in single quotes.", Example: `sQuote("a")`,
	},
	{
		Name: "dQuote", Params: `x, q = getOption("useFancyQuotes")`,
		Fn:   func(c *eval.Call) value.Value { return addQuotes(c, "“", "”", `"`, "``") },
		Help: "Encloses strings in double quotes.", Example: `dQuote("a", FALSE)`,
	},
	{
		Name: "shQuote", Params: `string, type = c("sh", "csh", "cmd", "cmd2")`, Fn: quoteForShell,
		Help: "Quotes strings so that a shell reads each as one word.", Example: `cat(shQuote("my file.csv"), "\n")`,
	},
}

func encodeStrings(c *eval.Call) value.Value {
	if value.IsFrame(c.Arg("x")) {
		panic(c.NewArgumentError("x", "a vector"))
	}
	var quote byte
	quoteMark := c.String("quote")
	if quoteMark != "" {
		quote = quoteMark[0]
		if unicode.IsLetter(rune(quote)) || unicode.IsDigit(rune(quote)) { // a backslash cannot escape these
			panic(c.NewArgumentError("quote", "a quotation mark"))
		}
	}
	encodeNA := c.Bool("na.encode")
	texts := value.Map(c.Strings("x"), func(s string) string {
		c.CheckInterrupt()
		switch {
		case s != value.NAString:
			return value.Quote(s, quote)
		case !encodeNA:
			return s
		case quote == 0:
			return "<NA>"
		}
		return "NA"
	})
	justify, width := readJustifyArg(c), format.MaxWidth(texts)
	if c.Arg("width") != value.Null && !formatargs.IsNAArg(c, "width") {
		width = formatargs.ReadBoundedArg(c, "width", 0, format.MaxFieldWidth)
	}
	for i, text := range texts {
		if text != value.NAString {
			texts[i] = justify.Pad(text, width)
		}
	}
	return value.WithShapeOf(value.Of(texts), c.Arg("x"))
}

// addQuotes implements sQuote and dQuote. texOpening is one backquote or two; its length also selects the
// pair to use when the argument q has four elements.
func addQuotes(c *eval.Call, opening, closing, asciiQuote, texOpening string) value.Value {
	switch q := c.Vector("q"); {
	case q.Len() == 4:
		marks := c.Strings("q")[2*(len(texOpening)-1):]
		opening, closing = marks[0], marks[1]
	case value.Identical(q, value.Str("TeX")):
		opening, closing = texOpening, strings.Repeat("'", len(texOpening))
	case !value.Identical(q, value.Lgl(true)) && !value.Identical(q, value.Str("UTF-8")):
		opening, closing = asciiQuote, asciiQuote
	}
	texts := value.AsStrings(c.Invoke("as.character", c.Arg("x")))
	return value.Of(value.Map(texts, func(s string) string { return opening + value.FormatNAString(s) + closing }))
}

func quoteForShell(c *eval.Call) value.Value {
	texts, shell := value.Map(c.Strings("string"), value.FormatNAString), c.Choice("type")
	quoteMark, escaper := "'", strings.NewReplacer("'", `'\''`)
	switch {
	case shell == "cmd2":
		var replacements []string
		for _, metacharacter := range strings.Split(`()%!^"<>&|`, "") {
			replacements = append(replacements, metacharacter, "^"+metacharacter)
		}
		quoteMark, escaper = "", strings.NewReplacer(replacements...)
	case shell == "cmd":
		quoteMark, escaper = `"`, strings.NewReplacer(`"`, `\"`)
	case shell == "sh" && strings.Contains(strings.Join(texts, ""), "'"):
		quoteMark, escaper = `"`, strings.NewReplacer(`"`, `\"`, "$", `\$`, "`", "\\`", `\`, `\\`)
	}
	return value.Of(value.Map(texts, func(s string) string { return quoteMark + escaper.Replace(s) + quoteMark }))
}
