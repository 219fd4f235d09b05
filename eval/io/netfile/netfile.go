// Package netfile reads and writes discrete Bayesian networks in Hugin's NET,
// the Bayesian Interchange Format (BIF) and Microsoft's DSC. Each declares nodes
// with their states, and then a table for each node, in blocks between braces.
package netfile

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"chordal/graphs"
	"chordal/graphs/base/indices"
	"chordal/stats/exact"
	"chordal/stats/table"
)

// A Format is a file format, identified by its file extension.
type Format string

// The formats.
const (
	NET Format = "net"
	BIF Format = "bif"
	DSC Format = "dsc"
)

// A Network is the contents of a file, without its comments, properties and layout.
type Network struct {
	Nodes  table.Domain
	Labels []string       // of the nodes of a NET file, or ""; Write omits them
	Tables []*table.Table // each over a node and then its parents, in file order
}

// Read parses text as an acyclic network whose distributions each sum to 1. The numbers in text must sum to 1
// up to rounding, unless allowUnnormalized is set. An error about the text starts with the line number.
func Read(ctx context.Context, text string, format Format, allowUnnormalized bool) (*Network, error) {
	p := newParser(ctx, text, format)
	p.parseBlocks()
	if p.err != nil {
		return nil, p.err
	}
	if len(p.nodes) == 0 || len(p.nodes) > graphs.MaxNodes {
		return nil, newLineError(p.line, "a network must have from 1 to %d nodes, but the file has %d",
			graphs.MaxNodes, len(p.nodes))
	}
	n, nodeIndexes := &Network{}, map[string]int{}
	for v, node := range p.nodes {
		if _, isDuplicate := nodeIndexes[node.Name]; isDuplicate {
			return nil, newLineError(node.line, "the node '%s' is declared twice", node.Name)
		}
		if len(node.Levels) == 0 || slices.Contains(node.Levels, "") ||
			len(slices.Compact(slices.Sorted(slices.Values(node.Levels)))) < len(node.Levels) {
			return nil, newLineError(node.line, "the node '%s' must have states, each with a unique name", node.Name)
		}
		nodeIndexes[node.Name], n.Nodes, n.Labels = v, append(n.Nodes, node.Variable), append(n.Labels, node.label)
	}
	dag, tableLines, cellCount := graphs.New(len(n.Nodes)), make([]int, len(n.Nodes)), 0.0
	for _, d := range p.distributions {
		var family []int
		for _, name := range d.family {
			v, isDeclared := nodeIndexes[name]
			switch {
			case !isDeclared:
				return nil, newLineError(d.line, "there is no node '%s'", name)
			case slices.Contains(family, v):
				return nil, newLineError(d.line, "'%s' occurs twice in the table of '%s'", name, d.family[0])
			case family != nil:
				dag.Add(graphs.Directed, v, family[0])
			case tableLines[v] != 0:
				return nil, newLineError(d.line, "'%s' already has a table, on line %d", name, tableLines[v])
			}
			family = append(family, v)
		}
		cellCount += table.Size(indices.Pick(n.Nodes, family).Dims())
		if cellCount > table.MaxCells {
			return nil, newLineError(d.line, "with that of '%s' the tables have %.4g cells, and the limit is %d",
				d.family[0], cellCount, table.MaxCells)
		}
		t, err := d.buildTable(family, indices.Pick(n.Nodes, family), allowUnnormalized)
		if err != nil {
			return nil, err
		}
		n.Tables, tableLines[family[0]] = append(n.Tables, t), d.line
	}
	v := slices.Index(tableLines, 0)
	if v >= 0 {
		return nil, newLineError(p.nodes[v].line, "the node '%s' has no table; is the file truncated?", n.Nodes[v].Name)
	}
	cycle := dag.FindDirectedCycle()
	if cycle != nil {
		return nil, newLineError(tableLines[cycle[0]], "the directed edges form a cycle through %s",
			strings.Join(indices.Pick(n.Nodes, cycle).Names(), ", "))
	}
	return n, nil
}

func newLineError(line int, format string, args ...any) error {
	return fmt.Errorf("line %d: "+format, append([]any{line}, args...)...)
}

// buildTable builds the conditional probability table from the entries of d. family has the node indexes, and
// nodes has their states.
func (d distribution) buildTable(family []int, nodes table.Domain, allowUnnormalized bool) (*table.Table, error) {
	t, err := table.New(family, nodes.Dims())
	if err != nil {
		return nil, newLineError(d.line, "%w", err)
	}
	name, stateCount := nodes[0].Name, t.Dims[0]
	isRowSet := make([]bool, len(t.Cells)/stateCount)
	var defaultRow []float64
	for _, e := range d.entries {
		row, expectedCount := 0, stateCount
		if e.kind == tableNodeFastest || e.kind == tableNodeSlowest {
			expectedCount = len(t.Cells)
		} else {
			row, err = e.computeRowIndex(nodes[1:])
			if err != nil {
				return nil, err
			}
		}
		if len(e.numbers) != expectedCount {
			return nil, newLineError(e.line, "'%s' needs %d numbers here, but has %d", name, expectedCount,
				len(e.numbers))
		}
		if e.kind == tableNodeFastest || e.kind == tableNodeSlowest {
			fileOrderTable := &table.Table{
				Vars: e.kind.orderVariables(family), Dims: t.SelectDims(e.kind.orderVariables(family)),
				Cells: e.numbers,
			}
			e.numbers = fileOrderTable.Permute(family).Cells
		}
		for probabilities := range slices.Chunk(e.numbers, stateCount) {
			total := exact.Sum(probabilities)
			if !normalizeProbabilities(probabilities, total, allowUnnormalized) {
				return nil, newLineError(e.line, "each distribution of '%s' must sum to 1, but one sums to %.7g", name,
					total)
			}
			switch {
			case e.kind == defaultRowEntry && defaultRow == nil:
				defaultRow = probabilities
			case e.kind == defaultRowEntry || isRowSet[row]:
				return nil, newLineError(e.line, "these probabilities of '%s' are given twice", name)
			default:
				copy(t.Cells[row*stateCount:], probabilities)
				isRowSet[row] = true
				row++
			}
		}
	}
	for row := range isRowSet {
		if !isRowSet[row] && copy(t.Cells[row*stateCount:], defaultRow) == 0 {
			return nil, newLineError(d.line, "'%s' has no probabilities%s", name,
				strings.TrimSuffix(" for "+formatRowLabel(nodes[1:], row), " for ()"))
		}
	}
	return t, nil
}

// normalizeProbabilities divides probabilities by their sum, total. It returns false if total is zero or
// infinite, or if it differs from 1 by more than rounding and allowUnnormalized is false.
func normalizeProbabilities(probabilities []float64, total float64, allowUnnormalized bool) (ok bool) {
	const sumTolerance = 0.01 + 1e-9 // so that 3 times 0.33 passes
	const roundoffTolerance = 1e-14  // smaller errors are not corrected, so that Write and Read round-trip exactly
	if total == 0 || math.IsInf(total, 0) || !allowUnnormalized && math.Abs(total-1) > sumTolerance {
		return false
	}
	if math.Abs(total-1) > roundoffTolerance {
		for i := range probabilities {
			probabilities[i] /= total
		}
	}
	return true
}

// computeRowIndex returns the index of the parent configuration that e specifies, with the first parent
// varying fastest.
func (e entry) computeRowIndex(parents table.Domain) (row int, err error) {
	for i, state := range slices.Backward(e.states) {
		level := slices.Index(parents[i].Levels, state)
		if e.kind == rowByStateIndex {
			level, err = strconv.Atoi(state)
			if err != nil {
				level = -1
			}
		}
		if level < 0 || level >= len(parents[i].Levels) {
			return 0, newLineError(e.line, "'%s' has no state '%s'", parents[i].Name, state)
		}
		row = row*len(parents[i].Levels) + level
	}
	return row, nil
}

// formatRowLabel returns the parent states of a row index, as in (yes, no). It is the inverse of computeRowIndex.
func formatRowLabel(parents table.Domain, row int) string {
	states := make([]string, len(parents))
	for i, parent := range parents {
		states[i], row = parent.Levels[row%len(parent.Levels)], row/len(parent.Levels)
	}
	return "(" + strings.Join(states, ", ") + ")"
}
