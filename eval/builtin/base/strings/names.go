package strings

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"chordal/eval"
	"chordal/eval/builtin/internal/vectorargs"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
	"chordal/lang"
)

var nameBuiltins = []eval.Builtin{
	{
		Name: "make.names", Params: "names, unique = FALSE, allow_ = TRUE", Fn: makeNames,
		Help: "Converts strings to syntactic names.", Example: `make.names(c("blood pressure", "1st"))`,
	},
	{
		Name: "make.unique", Params: `names, sep = "."`, Fn: func(c *eval.Call) value.Value {
			return value.Of(value.MakeUniqueWithSeparator(vectorargs.ReadCharacterVector(c, "names"), c.String("sep")))
		},
		Help: "Appends sequence numbers to duplicated names.", Example: `make.unique(c("a", "a", "b"))`,
	},
	{
		Name: "toTitleCase", Package: "tools", Params: "text",
		Fn:      func(c *eval.Call) value.Value { return mapStrings(c, "text", toTitleCase) },
		Help:    "Capitalizes the words of an English title, except articles, conjunctions and prepositions.",
		Example: `tools::toTitleCase("models for tables")`,
	},
}

func toSyntacticName(name string) string {
	name = value.FormatNAString(name)
	first, _ := utf8.DecodeRuneInString(name)
	if !unicode.IsLetter(first) && (first != '.' || len(name) > 1 && unicode.IsDigit(rune(name[1]))) {
		name = "X" + name
	}
	name = strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' {
			return r
		}
		return '.'
	}, name)
	if !lang.IsName(name) && !strings.HasPrefix(name, "..") { // a reserved word
		return name + "."
	}
	return name
}

func makeNames(c *eval.Call) value.Value {
	originalNames, allowUnderscores := vectorargs.ReadAsStrings(c, "names"), c.Bool("allow_")
	names := value.Map(originalNames, func(name string) string {
		c.CheckInterrupt()
		name = toSyntacticName(name)
		if !allowUnderscores {
			return strings.ReplaceAll(name, "_", ".")
		}
		return name
	})
	if !c.Bool("unique") {
		return value.Of(names)
	}
	// Names that were already syntactic take precedence: the modified ones get the suffixes.
	var unchangedIndexes, changedIndexes []int
	for i := range names {
		if names[i] == originalNames[i] {
			unchangedIndexes = append(unchangedIndexes, i)
		} else {
			changedIndexes = append(changedIndexes, i)
		}
	}
	order := append(unchangedIndexes, changedIndexes...)
	for k, name := range value.MakeUnique(indices.Pick(names, order)) {
		names[order[k]] = name
	}
	return value.Of(names)
}

func toTitleCase(title string) string {
	const minorWords = " a an and are as at be but by en for if in is nor not of on or per so the to v via vs from " +
		"into than that with "
	words := strings.Split(title, " ")
	for i, word := range words {
		value.Checkpoint(i)
		if i > 0 && !strings.HasSuffix(words[i-1], ":") && strings.Contains(minorWords, " "+strings.ToLower(word)+" ") {
			words[i] = strings.ToLower(word)
			continue
		}
		words[i] = strings.Join(value.Map(strings.Split(word, "-"), func(part string) string {
			initialEnd := len(part) - len(strings.TrimLeft(part, `"(`))
			initialEnd += skipCharacters(part[initialEnd:], 1)
			if part != strings.ToLower(part) || i > 0 && initialEnd == len(part) {
				return part
			}
			return strings.ToUpper(part[:initialEnd]) + part[initialEnd:]
		}), "-")
	}
	return strings.Join(words, " ")
}
