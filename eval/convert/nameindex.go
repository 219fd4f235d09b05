package convert

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"chordal/eval/value"
	"chordal/graphs/base/memory"
)

// A NameIndex resolves the names or numbers of variables or nodes to zero-based positions. An unknown name
// raises an error that suggests the nearest one. To resolve a formula or a list, use package args.
type NameIndex struct {
	Names                      []string
	ElementKind, ContainerName string // for errors, such as "node" and "the graph"
	// AllowAbbreviations also accepts a unique prefix that ends inside a word of a name, or a position written as a
	// string if no name is a number.
	AllowAbbreviations bool
	// ExcludedNames are the names of variables that exist outside Names, and so are not abbreviations.
	ExcludedNames []string
	// NumbersAreNames matches numbers as names first, as the nodes of ug(~1:2) require.
	NumbersAreNames bool

	entries     map[string]nameEntry // built after maxLinearSearches searches
	searchCount int
}

type nameEntry struct {
	firstIndex  int
	isDuplicate bool
}

// NewVariableIndex returns a NameIndex for variables. containerName, such as "the model" or "'data'", appears
// in error messages.
func NewVariableIndex(names []string, containerName string) *NameIndex {
	return &NameIndex{Names: names, ElementKind: "variable", ContainerName: containerName}
}

// NewNodeIndex returns a NameIndex for the nodes of a graph.
func NewNodeIndex(names []string) *NameIndex {
	return &NameIndex{Names: names, ElementKind: "node", ContainerName: "the graph", NumbersAreNames: true}
}

// Lookup returns the position of the first exact match of name, or -1.
func (ix *NameIndex) Lookup(name string) int {
	v, _ := ix.search(name)
	return v
}

func (ix *NameIndex) search(name string) (firstIndex int, isDuplicate bool) {
	const maxLinearSearches = 8 // this many searches cost less than hashing every name
	ix.searchCount++
	if ix.searchCount <= maxLinearSearches {
		firstIndex = slices.Index(ix.Names, name)
		return firstIndex, firstIndex >= 0 && slices.Contains(ix.Names[firstIndex+1:], name)
	}
	if ix.entries == nil {
		const bytesPerEntry = 100
		memory.Require(bytesPerEntry * float64(len(ix.Names)))
		const maxInitialCapacity = 1 << 20 // map allocation cannot be interrupted
		entries := make(map[string]nameEntry, min(len(ix.Names), maxInitialCapacity))
		for v, candidate := range slices.Backward(ix.Names) {
			value.Checkpoint(v)
			_, isDuplicate := entries[candidate]
			entries[candidate] = nameEntry{v, isDuplicate}
		}
		ix.entries = entries
	}
	if entry, ok := ix.entries[name]; ok {
		return entry.firstIndex, entry.isDuplicate
	}
	return -1, false
}

// Find returns the position of name, and raises an error if name is unknown or ambiguous.
func (ix *NameIndex) Find(name string) int {
	switch v, isDuplicate := ix.search(name); {
	case isDuplicate:
		panic(value.Errorf("more than one %s in %s is called '%s'", ix.ElementKind, ix.ContainerName,
			value.FormatNAString(name)))
	case v >= 0:
		return v
	case name == value.NAString:
		panic(value.Errorf("a %s in %s cannot be given as NA", ix.ElementKind, ix.ContainerName))
	}
	if ix.AllowAbbreviations && name != "" && !slices.Contains(ix.ExcludedNames, name) {
		if number, err := strconv.Atoi(name); err == nil && !slices.ContainsFunc(ix.Names, isNumeral) {
			return ix.resolveNumber(float64(number))
		}
		prefixMatches := slices.DeleteFunc(slices.Clone(ix.Names), func(candidate string) bool {
			return !strings.HasPrefix(candidate, name)
		})
		switch {
		case len(prefixMatches) == 1 && isAbbreviation(name, prefixMatches[0]):
			return ix.Find(prefixMatches[0])
		case len(prefixMatches) > 1:
			panic(value.Errorf("'%s' could be the %s '%s' or '%s'", name, ix.ElementKind, prefixMatches[0],
				prefixMatches[1]))
		}
	}
	panic(
		value.Errorf("there is no %s '%s' in %s%s", ix.ElementKind, name, ix.ContainerName,
			value.SuggestName(name, ix.Names)))
}

func isNumeral(name string) bool {
	_, err := strconv.Atoi(name)
	return err == nil
}

// isAbbreviation reports whether prefix, a proper prefix of name, ends inside a word, as smo does in smoke. A prefix
// that ends in a number or at the end of a word, as Q1 in Q10 or age in age_group, is the name of another variable.
func isAbbreviation(prefix, name string) bool {
	lastRune, _ := utf8.DecodeLastRuneInString(prefix)
	nextRune, _ := utf8.DecodeRuneInString(name[len(prefix):])
	lastWord := prefix[strings.LastIndexAny(prefix, "._ ")+1:]
	return unicode.IsLetter(lastRune) && unicode.IsLetter(nextRune) &&
		!strings.ContainsFunc(lastWord, unicode.IsDigit) &&
		(unicode.IsUpper(lastRune) || !unicode.IsUpper(nextRune))
}

// FindAll returns the position of each name.
func (ix *NameIndex) FindAll(names []string) []int { return value.Map(names, ix.Find) }

// Resolve returns the positions that the atomic vector v specifies: by name, by one-based number, or as a
// logical mask.
func (ix *NameIndex) Resolve(v value.Value) []int {
	switch {
	case v.Type() == value.LogicalType:
		return ix.ResolveSubscript(v)
	case !value.IsNumeric(v) || ix.NumbersAreNames && !slices.Contains(value.Map(value.Labels(v), ix.Lookup), -1):
		return ix.FindAll(value.Labels(v))
	}
	return value.Map(value.AsDoubles(v), ix.resolveNumber)
}

// ResolveSubscript is Resolve, except that numbers are always positions, and may be 0 or negative as in an R
// subscript.
func (ix *NameIndex) ResolveSubscript(v value.Value) []int {
	if !value.IsNumeric(v) {
		return ix.Resolve(v)
	}
	return ResolveSubscript(v, len(ix.Names), ix.ElementKind, ix.ContainerName)
}

// ResolveSubscript returns the positions that the numeric or logical subscript v selects among n unnamed
// elements. elementKind and containerName appear in error messages.
func ResolveSubscript(v value.Value, n int, elementKind, containerName string) []int {
	switch v := v.(type) {
	case *value.Logical:
		if v.Len() != n && v.Len() > 0 && !slices.Contains(v.V, value.NABool) {
			panic(value.Errorf("%d logical values are needed, one for each %s in %s, not %d", n, elementKind,
				containerName, v.Len()))
		}
	case *value.Double:
		i := slices.IndexFunc(v.V, func(x float64) bool { return x != math.Trunc(x) })
		if i >= 0 {
			panic(newOutOfRangeError(v.V[i], n, elementKind, containerName))
		}
	}
	positions := value.ResolveSubscript(value.WithoutAttributes(v), n, nil)
	for _, i := range positions {
		if i < 0 {
			panic(newOutOfRangeError(value.NA(), n, elementKind, containerName))
		}
		if i >= n {
			panic(newOutOfRangeError(float64(i+1), n, elementKind, containerName))
		}
	}
	return positions
}

func newOutOfRangeError(number float64, n int, elementKind, containerName string) *value.Error {
	return value.Errorf("there is no %s number %s in %s, which has %d", elementKind,
		value.FormatNAString(value.NumberToString(number)), containerName, n)
}

func (ix *NameIndex) resolveNumber(number float64) int {
	if !(number >= 1 && number <= float64(len(ix.Names))) || number != math.Trunc(number) {
		panic(newOutOfRangeError(number, len(ix.Names), ix.ElementKind, ix.ContainerName))
	}
	return int(number) - 1
}
