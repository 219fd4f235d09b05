package strings

import (
	"fmt"

	"github.com/dlclark/regexp2/v2"
)

// findLongestByBacktracking is findByBacktracking with POSIX semantics. regexp2 returns the first match in
// backtracking order, so each match is extended until there is no longer one with the same start.
func (p *pattern) findLongestByBacktracking(matches []match, limit int) ([]match, error) {
	for position := 0; position <= len(p.runes) && len(matches) != limit; {
		first, err := p.getBacktracker().FindRunesMatchStartingAt(p.runes, position)
		if first == nil || err != nil {
			return matches, err
		}
		start, end := first.RuneIndex, first.RuneIndex+first.RuneLength
		offsets := p.appendGroupOffsets(nil, first, 0)
		// One character before the match is enough context for the assertions of the POSIX dialect.
		contextLength := min(start, 1)
		origin := start - contextLength
		for end < len(p.runes) {
			longer, err := p.getExtender(contextLength).FindRunesMatchStartingAt(p.runes[origin:], end-origin)
			if err != nil {
				return matches, err
			}
			if longer == nil {
				break
			}
			end = origin + longer.GroupByNumber(longer.GroupCount()-1).RuneIndex
			offsets = p.appendGroupOffsets(nil, longer, origin)[:len(offsets)]
		}
		offsets[0], offsets[1] = p.offsets[start], p.offsets[end]
		if len(matches) == 0 || matches[len(matches)-1][1] != offsets[1] {
			matches = appendMatch(matches, offsets...)
		}
		position = max(end, start+1)
	}
	return matches, nil
}

// getExtender returns a regular expression that succeeds if p has a match that starts after contextLength characters
// and ends beyond the starting position of the search. Its last group is at the end of that match.
func (p *pattern) getExtender(contextLength int) *regexp2.Regexp {
	if p.extenders[contextLength] == nil {
		p.extenders[contextLength] = p.compileBacktracker(
			fmt.Sprintf(`(?s)\G(?<=(?=(?<=\A.{%d})(?:%s)(?<=\G.+)()).*)`, contextLength, p.forRegexp2.String()))
	}
	return p.extenders[contextLength]
}

// appendGroupOffsets appends the byte offsets of each group of m, a match in p.runes[origin:].
func (p *pattern) appendGroupOffsets(offsets match, m *regexp2.Match, origin int) match {
	for _, group := range m.Groups() {
		start := origin + group.RuneIndex
		if len(group.Captures) > 0 {
			offsets = append(offsets, p.offsets[start], p.offsets[start+group.RuneLength])
		} else {
			offsets = append(offsets, -1, -1)
		}
	}
	return offsets
}
