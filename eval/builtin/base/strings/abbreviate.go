package strings

import (
	"slices"
	"strings"
	"unicode"

	"chordal/eval"
	"chordal/eval/builtin/internal/vectorargs"
	"chordal/eval/value"
)

var abbreviateBuiltins = []eval.Builtin{
	{
		Name: "abbreviate", Fn: abbreviateNames,
		Params: `names.arg, minlength = 4L, use.classes = TRUE, dot = FALSE, strict = FALSE, ` +
			`method = c("left.kept", "both.sides"), named = TRUE`,
		Help:    "Abbreviates names, removing vowels first, so that they remain unique.",
		Example: `abbreviate(c("smoking", "systolic pressure"))`,
	},
}

func abbreviateNames(c *eval.Call) value.Value {
	originalNames, useClasses := vectorargs.ReadAsStrings(c, "names.arg"), c.Bool("use.classes")
	names := value.Map(originalNames, strings.TrimSpace)
	distinctNames, abbreviations := value.AsStrings(value.Unique(value.Of(names))), map[string]string{}
	for length, pendingNames := max(0, c.Int("minlength")), distinctNames; len(pendingNames) > 0; length++ {
		for _, name := range pendingNames {
			c.CheckInterrupt()
			abbreviations[name] = name
			if name != value.NAString {
				abbreviations[name] = abbreviateName(name, length, useClasses)
			}
		}
		if c.Choice("method") == "both.sides" {
			for _, name := range findCollisions(distinctNames, abbreviations) {
				abbreviations[name] = reverseString(abbreviateName(reverseString(name), length, useClasses))
			}
		}
		pendingNames = findCollisions(distinctNames, abbreviations)
		if c.Bool("strict") {
			break
		}
	}
	appendDot := c.Bool("dot")
	result := value.Of(value.Map(names, func(name string) string {
		if appendDot && abbreviations[name] != name {
			return abbreviations[name] + "."
		}
		return abbreviations[name]
	}))
	if c.Bool("named") {
		return value.WithNames(result, append([]string{}, originalNames...))
	}
	return result
}

// findCollisions returns the names whose abbreviation is not unique.
func findCollisions(names []string, abbreviations map[string]string) []string {
	useCounts := map[string]int{}
	for _, abbreviation := range abbreviations {
		useCounts[abbreviation]++
	}
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return useCounts[abbreviations[name]] < 2 })
}

// abbreviateName removes characters from name, right to left, until length remain: lower-case vowels first,
// then other lower-case letters, then any character. It keeps the first character of each word. If useClasses
// is false, all characters have equal priority.
func abbreviateName(name string, length int, useClasses bool) string {
	runes := []rune(name)
	spaceCount := strings.Count(name, " ")
	isWordEnd := func(i int) bool { return i+1 == len(runes) || runes[i+1] == ' ' }
	isVowel := func(i int) bool {
		return strings.ContainsRune("aeiouàáâãäåèéêëìíîïòóôõöøùúûü", runes[i])
	}
	passes := []func(i int) bool{
		func(i int) bool { return isVowel(i) && isWordEnd(i) },
		isVowel,
		func(i int) bool { return unicode.IsLower(runes[i]) && isWordEnd(i) },
		func(i int) bool { return unicode.IsLower(runes[i]) },
		func(i int) bool { return runes[i] != ' ' },
	}
	if !useClasses {
		passes = passes[len(passes)-1:]
	}
	for _, isRemovable := range passes {
		for i := len(runes) - 1; i > 0 && len(runes)-spaceCount > length; i-- {
			value.Checkpoint(i)
			if runes[i-1] != ' ' && isRemovable(i) {
				runes = slices.Delete(runes, i, i+1)
			}
		}
	}
	for i := len(runes) - 1; i > 0 && len(runes) > length; i-- {
		if runes[i] == ' ' {
			runes = slices.Delete(runes, i, i+1)
		}
	}
	return string(runes)
}

func reverseString(s string) string {
	runes := []rune(s)
	slices.Reverse(runes)
	return string(runes)
}
