package strings

import (
	"math/rand/v2"
	"reflect"
	"regexp"
	"strings"
	"testing"
)

func generateText(random *rand.Rand, parts []string, maxParts int) string {
	var text strings.Builder
	for range random.IntN(maxParts + 1) {
		text.WriteString(parts[random.IntN(len(parts))])
	}
	return text.String()
}

func TestSimpleMatcherAgreesWithRegexp(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	atoms := []string{
		"a", "b", "é", "ab", ".", ".*", "a*", "b+", "é?", "[ab]{1,2}", `\w+`, "[^a]", "^", "$", "|", "(a|ab)", "(b*)",
		"(a|)", "(.)(b|é+)",
	}
	comparisonCount := 0
	for range 2000 {
		key := patternKey{source: generateText(random, atoms, 4), perl: random.IntN(2) == 0}
		p := compilePattern(key)
		if p.simple == nil {
			continue
		}
		for range 5 {
			s := generateText(random, []string{"a", "b", "é", " "}, 8)
			actual, ok := p.simple.find(nil, s, -1)
			expected := p.linear.FindAllStringSubmatchIndex(s, -1)
			if ok && !reflect.DeepEqual(actual, expected) {
				t.Fatalf("%+v on %q: actual %v, expected %v", key, s, actual, expected)
			}
			comparisonCount++
		}
	}
	if comparisonCount < 5000 {
		t.Errorf("only %d searches used the simple matcher", comparisonCount)
	}
}

func TestSimpleMatcherLookAroundsAgreeWithRegexp2(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	atoms := []string{
		"a", "é", ".", "a*", `\w+`, "(b+)", "(a|ab)", "^", "$", "|", `\b`, `\B`,
		"(?=a)", "(?!b)", "(?=.*é$)", "(?<=a)", "(?<![ab])", "(?<=^|ab)", "(?<!é{1,2} )", `(?<=\b.)`,
	}
	comparisonCount := 0
	for range 2000 {
		key := patternKey{
			source: generateText(random, []string{"(*UCP)"}, 1) + generateText(random, atoms, 4), perl: true,
		}
		p := compilePattern(key)
		if p.simple == nil {
			continue
		}
		for range 5 {
			s := generateText(random, []string{"a", "b", "é", " ", "\n"}, 8)
			actual, ok := p.simple.find(nil, s, -1)
			expected := p.findByBacktracking(nil, s, -1)
			if ok && !reflect.DeepEqual(actual, expected) {
				t.Fatalf("%+v on %q: actual %v, expected %v", key, s, actual, expected)
			}
			comparisonCount++
		}
	}
	if comparisonCount < 5000 {
		t.Errorf("only %d searches used the simple matcher", comparisonCount)
	}
}

func TestStepLimitFallsBackToRegexp(t *testing.T) {
	p, s := compilePattern(patternKey{source: strings.Repeat(".*a", 20) + "b"}), strings.Repeat("a", 200)
	if _, ok := p.simple.find(nil, s, 1); ok {
		t.Error("expected the step limit to be exceeded")
	}
	if p.isMatch(s) || !p.isMatch(s+"b") {
		t.Error("expected regexp to complete the search")
	}
}

func TestPOSIXMatchersFindTheLongestMatch(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	atoms := []string{"a", "b", "a?", "b*", ".?", "[ab]{1,2}", "(ab)?", "(ab)*", "(a|ab)", "(é|éa)+", "^", "$", "|"}
	getBounds := func(matches []match) (bounds []int) {
		for _, m := range matches {
			bounds = append(bounds, m[:2]...)
		}
		return bounds
	}
	for range 1000 {
		p := compilePattern(patternKey{source: generateText(random, atoms, 4)})
		oracle := regexp.MustCompile(p.forRegexp.String())
		oracle.Longest()
		for range 5 {
			s := generateText(random, []string{"a", "b", "ab", "é"}, 6)
			expected := getBounds(oracle.FindAllStringIndex(s, -1))
			for _, matches := range [][]match{p.find(nil, s, -1), p.findByBacktracking(nil, s, -1)} {
				actual := getBounds(matches)
				if !reflect.DeepEqual(actual, expected) {
					t.Fatalf("%s on %q: actual %v, expected %v", p.key.source, s, actual, expected)
				}
			}
		}
	}
}
