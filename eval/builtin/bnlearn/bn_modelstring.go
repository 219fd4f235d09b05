package bnlearn

import (
	"slices"
	"strings"

	"chordal/eval/builtin/internal/network"
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/stats/learn"
)

func parseModel(text string) structure {
	var families [][]string
	for remainingText := strings.TrimSpace(text); remainingText != "" || families == nil; {
		term, suffix, isClosed := strings.Cut(remainingText, "]")
		node, parents, hasParents := strings.Cut(strings.TrimPrefix(term, "["), "|")
		family := []string{node}
		if hasParents {
			family = append(family, strings.Split(parents, ":")...)
		}
		family = value.Map(family, strings.TrimSpace)
		if !isClosed || strings.LastIndex(term, "[") != 0 || slices.Contains(family, "") {
			panic(
				value.Errorf("the model string must be a sequence of [node] and [node|parent1:parent2], but has '%s'",
					term))
		}
		families, remainingText = append(families, family), strings.TrimSpace(suffix)
	}
	u := network.NewNodeUniverse(value.SortStrings(value.Map(families, func(family []string) string {
		return family[0]
	})))
	arcs := []learn.Arc(nil)
	for _, family := range families {
		for _, parent := range family[1:] {
			arcs = append(arcs, learn.Arc{From: u.FindNode(parent), To: u.FindNode(family[0])})
		}
	}
	s := newStructure(u, arcs, newGenerationRecord("empty")).requireAcyclic()
	undirectedArcs := s.selectArcs(graphs.Undirected)
	if len(undirectedArcs) > 0 {
		panic(value.Errorf("'%s' and '%s' cannot be each other's parents", u.Domain[undirectedArcs[0].From].Name,
			u.Domain[undirectedArcs[0].To].Name))
	}
	return s
}

// formatFamilies returns the terms of the model string of s, which must be a DAG.
func (s structure) formatFamilies() []string {
	return value.Map(s.sortByDepth(), func(v int) string {
		parents := s.SelectNames(s.listParents(v))
		if len(parents) > 0 {
			return "[" + s.Domain[v].Name + "|" + strings.Join(parents, ":") + "]"
		}
		return "[" + s.Domain[v].Name + "]"
	})
}
