package strings

import (
	"errors"
	"math"
	"regexp"
	"regexp/syntax"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/dlclark/regexp2/v2"
	"golang.org/x/text/encoding/charmap"

	"chordal/eval"
	"chordal/eval/value"
	"chordal/graphs/base/cache"
	"chordal/graphs/base/parallel"
)

const (
	// backtrackingTimeout limits a regexp2 search of one string, which can take exponential time.
	backtrackingTimeout = 10 * time.Second
	// maxBacktrackingStack is the number of integers in regexp2's stack. Its default, 100,000, is too small to repeat a
	// group over a long string.
	maxBacktrackingStack = 1 << 26
	patternCacheCapacity = 256
)

// A pattern is a compiled regular expression. It searches with the first engine that supports it: substring
// search, simpleMatcher, regexp or regexp2. It is not safe for concurrent use.
type pattern struct {
	*translation
	key          patternKey
	literal      string
	simple       *simpleMatcher
	linear       *regexp.Regexp
	backtracking *regexp2.Regexp    // compiled on first use
	extenders    [2]*regexp2.Regexp // see getExtender

	// Buffers that are reused between searches.
	outputBuffer []byte
	partBuffer   []string
	matchBuffer  []match
	runes        []rune
	offsets      []int // the byte offset of each rune, then the length of the string
}

type patternKey struct {
	source                            string
	fixed, perl, ignoreCase, useBytes bool
}

// getPatternCache returns the interpreter's cache of compiled patterns, in which each has a cost of 1.
func getPatternCache(c *eval.Call) *cache.Cache[patternKey, *pattern] {
	patterns := c.State[cache.Cache[patternKey, *pattern]]()
	patterns.Capacity = patternCacheCapacity
	return patterns
}

// getCachedPattern returns the pattern for key, compiling it only if it is not in the cache.
func getCachedPattern(c *eval.Call, key patternKey) *pattern {
	patterns := getPatternCache(c)
	if p, ok := patterns.Get(key); ok {
		return p
	}
	p := c.RunInterruptible(len(key.source)*eval.FormatStepsPerElement, func() *pattern { return compilePattern(key) })
	return patterns.Add(key, p, 1)
}

func compilePattern(key patternKey) *pattern {
	p := &pattern{key: key, translation: &translation{}}
	if key.useBytes {
		key.source = bytesToRunes(key.source)
	}
	if key.fixed && key.source != "" {
		p.literal = key.source
		return p
	}
	p.translation = translatePattern(key)
	tree, err := syntax.Parse(p.forRegexp.String(), syntax.Perl)
	switch {
	case err != nil:
		p.getBacktracker() // raises an error if regexp2 cannot parse the pattern either
	case tree.Op == syntax.OpLiteral && tree.Flags&syntax.FoldCase == 0:
		p.literal = string(tree.Rune)
	default:
		p.simple = newSimpleMatcher(tree, p.translation)
		if p.hasLookAround {
			break
		}
		p.linear = value.Must(regexp.Compile(p.forRegexp.String()))
		if p.isLeftmostLongest() {
			p.linear.Longest()
		}
	}
	return p
}

func (p *pattern) getBacktracker() *regexp2.Regexp {
	if p.backtracking == nil {
		p.backtracking = p.compileBacktracker(p.forRegexp2.String())
	}
	return p.backtracking
}

func (p *pattern) compileBacktracker(source string) *regexp2.Regexp {
	compiled, err := regexp2.Compile(source, regexp2.OptionMaxBacktrackingStackSize(maxBacktrackingStack))
	if err != nil {
		reason, _, _ := strings.Cut(strings.TrimPrefix(err.Error(), "error parsing regexp: "), " in `")
		panic(value.Errorf("invalid regular expression '%s': %s", p.key.source, reason))
	}
	compiled.MatchTimeout = backtrackingTimeout
	return compiled
}

// needsBacktracking reports whether regexp cannot search s correctly: it has no look-arounds, its \b is
// ASCII-only, and its $ does not match before a final newline.
func (p *pattern) needsBacktracking(s string) bool {
	return p.literal == "" && (p.linear == nil || p.hasWordBoundary && p.isUnicode && !isASCII(s) ||
		p.hasDollarAnchor && strings.HasSuffix(s, "\n"))
}

// mapWithPattern applies f to p and each of texts, interruptibly, and in parallel if there are more than
// batchSize. f must not use the interpreter.
func mapWithPattern[T any](c *eval.Call, p *pattern, texts []string, f func(p *pattern, s string) T) []T {
	const batchSize, stepsPerByte = 4096, 50
	if len(texts) > batchSize {
		return matchInParallel(c, p.key, texts, batchSize, f)
	}
	steps := 0
	for _, s := range texts {
		steps += stepsPerByte * len(s)
		if p.needsBacktracking(s) { // even a short string can take exponential time
			steps = math.MaxInt32
		}
	}
	searchAll := func() []T { return value.Map(texts, func(s string) T { return f(p, s) }) }
	if eval.IsShortComputation(steps) {
		return searchAll()
	}
	// An interrupted search keeps running and mutating p, so p must not be in the cache until the search
	// returns.
	patterns := getPatternCache(c)
	patterns.Delete(p.key)
	results := c.RunInterruptible(steps, searchAll)
	patterns.Add(p.key, p, 1)
	return results
}

// matchInParallel applies f to texts in batches. Each worker compiles its own pattern from key, because a
// pattern holds search state.
func matchInParallel[T any](
	c *eval.Call, key patternKey, texts []string, batchSize int, f func(p *pattern, s string) T,
) []T {
	results, workerPatterns, ctx := make([]T, len(texts)), make([]*pattern, parallel.WorkerCount()), c.Context()
	value.Check(c.RunInterruptible(math.MaxInt32, func() error {
		return parallel.For(ctx, (len(texts)+batchSize-1)/batchSize, func(worker, task int) {
			if workerPatterns[worker] == nil {
				workerPatterns[worker] = compilePattern(key)
			}
			for i := task * batchSize; i < min((task+1)*batchSize, len(texts)) && ctx.Err() == nil; i++ {
				results[i] = f(workerPatterns[worker], texts[i])
			}
		})
	}))
	return results
}

// A match holds the start and end byte offsets of the entire match, followed by those of each group. The
// offsets of an unmatched group are -1.
type match = []int

// appendMatch appends a match with the offsets to matches, reusing the storage of an element beyond its
// length if there is one.
func appendMatch(matches []match, offsets ...int) []match {
	var buffer match
	if len(matches) < cap(matches) {
		buffer = matches[:len(matches)+1][len(matches)][:0]
	}
	return append(matches, append(buffer, offsets...))
}

// find returns the first limit matches in s, or all if limit is -1. It may overwrite buffer, the result of an
// earlier call.
func (p *pattern) find(buffer []match, s string, limit int) []match {
	if !p.key.useBytes || isASCII(s) {
		return p.findCharacters(buffer[:0], s, limit)
	}
	converter := offsetConverter{text: bytesToRunes(s)}
	matches := p.findCharacters(buffer[:0], converter.text, limit)
	for _, m := range matches {
		for k, offset := range m {
			if offset >= 0 {
				m[k] = int(converter.toPosition(offset))
			}
		}
	}
	return matches
}

// bytesToRunes converts each byte of s to the character with that code point, for useBytes = TRUE.
func bytesToRunes(s string) string { return decodeCharmap(s, charmap.ISO8859_1) }

func (p *pattern) findCharacters(matches []match, s string, limit int) []match {
	switch {
	case p.literal != "":
		for end := 0; len(matches) != limit; {
			distance := strings.Index(s[end:], p.literal)
			if distance < 0 {
				break
			}
			end += distance + len(p.literal)
			matches = appendMatch(matches, end-len(p.literal), end)
		}
		return matches
	case p.simple != nil:
		if matches, ok := p.simple.find(matches, s, limit); ok {
			return matches
		}
	}
	if p.needsBacktracking(s) {
		return p.findByBacktracking(matches, s, limit)
	}
	return p.linear.FindAllStringSubmatchIndex(s, limit)
}

func (p *pattern) isMatch(s string) bool {
	if p.simple == nil && p.linear != nil && !p.key.useBytes && !p.needsBacktracking(s) {
		return p.linear.MatchString(s)
	}
	p.matchBuffer = p.find(p.matchBuffer, s, 1)
	return len(p.matchBuffer) > 0
}

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

func (p *pattern) findByBacktracking(matches []match, s string, limit int) []match {
	p.runes, p.offsets = p.runes[:0], p.offsets[:0]
	for offset, r := range s {
		p.runes, p.offsets = append(p.runes, r), append(p.offsets, offset)
	}
	p.offsets = append(p.offsets, len(s))
	search := p.findFirstByBacktracking
	if p.isLeftmostLongest() {
		search = p.findLongestByBacktracking
	}
	matches, err := search(matches, limit)
	if errors.Is(err, regexp2.ErrMatchTimeout) {
		panic(value.Errorf("the regular expression took over %v on one string", backtrackingTimeout))
	}
	if err != nil {
		panic(value.Errorf("the regular expression failed on a string of %d bytes: %v", len(s), err))
	}
	return matches
}

// findFirstByBacktracking appends the matches in p.runes with Perl's semantics.
func (p *pattern) findFirstByBacktracking(matches []match, limit int) ([]match, error) {
	err := p.getBacktracker().FindRunesMatches(p.runes, 0, func(view regexp2.MatchView) bool {
		start, end := p.getGroupOffsets(view, 0)
		if len(matches) > 0 && matches[len(matches)-1][1] == end {
			return true // as in regexp, an empty match adjacent to the previous match is skipped
		}
		matches = appendMatch(matches, start, end)
		for group := 1; group < view.GroupCount(); group++ {
			start, end = p.getGroupOffsets(view, group)
			matches[len(matches)-1] = append(matches[len(matches)-1], start, end)
		}
		return len(matches) != limit
	})
	return matches, err
}

// getGroupOffsets returns the byte offsets of a group of view, a match in p.runes, or -1 if the group is unmatched.
func (p *pattern) getGroupOffsets(view regexp2.MatchView, group int) (start, end int) {
	index, length, ok := view.GroupRange(group)
	if !ok {
		return -1, -1
	}
	return p.offsets[index], p.offsets[index+length]
}
