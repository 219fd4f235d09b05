package strings

import (
	"fmt"
	"strings"
	"testing"
)

func TestBacktrackingRepeatsGroupOverLongString(t *testing.T) {
	p := compilePattern(patternKey{source: `^(ab|b)*\1$`, perl: true})
	if !p.isMatch(strings.Repeat("ab", 200_000)) {
		t.Error("expected a match")
	}
}

// BenchmarkPatterns runs typical patterns on 1,000 short strings with simpleMatcher, with the engines that it falls
// back on, and with regexp2 alone.
func BenchmarkPatterns(b *testing.B) {
	words := []string{"smoke", "mentalWork", "phys", "systol", "protein", "family", "Age"}
	texts := make([]string, 1000)
	for i := range texts {
		texts[i] = fmt.Sprintf("%s%d:%s,  %s.csv", words[i%7], i, words[i/7%7], words[i/49%7])
	}
	testMatch := func(p *pattern, s string) { p.isMatch(s) }
	findAll := func(p *pattern, s string) { p.matchBuffer = p.find(p.matchBuffer, s, -1) }
	splitText := func(p *pattern, s string) { p.partBuffer = p.split(p.partBuffer[:0], s) }
	benchmarks := []struct {
		name   string
		key    patternKey
		search func(p *pattern, s string)
	}{
		{"grepl_prefix", patternKey{source: `^p`}, testMatch},
		{"grepl_suffix", patternKey{source: `\.csv$`}, testMatch},
		{"grepl_alternation", patternKey{source: `smoke|phys`}, testMatch},
		{"gsub_digits", patternKey{source: `[0-9]+`}, findAll},
		{"gsub_whitespace", patternKey{source: `\s+`}, findAll},
		{"gsub_groups", patternKey{source: `(\w+):(\w+)`}, findAll},
		{"gsub_lookaround", patternKey{source: `(?<=[a-z])(?=[A-Z])`, perl: true}, findAll},
		{"strsplit_class", patternKey{source: `[:,] *`}, splitText},
	}
	for _, benchmark := range benchmarks {
		for _, engine := range []string{"simple", "fallback", "regexp2"} {
			b.Run(benchmark.name+"/"+engine, func(b *testing.B) {
				p := compilePattern(benchmark.key)
				switch engine {
				case "fallback":
					p.simple = nil
				case "regexp2":
					p.simple, p.linear = nil, nil
				}
				for b.Loop() {
					for _, s := range texts {
						benchmark.search(p, s)
					}
				}
			})
		}
	}
}
