package netfile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"chordal/graphs/base/indices"
	"chordal/stats/table"
)

// Write returns n as the text of a file, with the line breaks that gRain and bnlearn require. Every name
// round-trips through Read. nonPortableName is a name that those packages would misread, or "".
func Write(n *Network, format Format) (text []byte, nonPortableName string, err error) {
	text = []byte(
		map[Format]string{
			NET: "net\n{\n}\n", BIF: "network unknown {\n}\n", DSC: "belief network \"unknown\"\n",
		}[format])
	formattedNodes := make(table.Domain, len(n.Nodes)) // as the tables refer to them
	formatName := func(name string, isPortable, alwaysQuote bool) string {
		if name == "" || strings.ContainsFunc(name, unicode.IsControl) {
			err = errors.New("its name, or that of a state, is NA, is empty or has a control character")
		}
		if !isPortable {
			nonPortableName = cmp.Or(nonPortableName, name)
		} else if !alwaysQuote {
			return name
		}
		return `"` + strings.ReplaceAll(strings.ReplaceAll(name, `\`, `\\`), `"`, `\"`) + `"`
	}
	for v, node := range n.Nodes {
		name, states := formatName(node.Name, isIdentifier(node.Name), false), make([]string, len(node.Levels))
		for i, state := range node.Levels {
			// bnlearn would treat quotes as part of a BIF state
			states[i] = formatName(state, isPortableState(state, format), format != BIF)
		}
		if err != nil {
			return nil, "", fmt.Errorf("cannot write the node %q: %w", node.Name, err)
		}
		switch format {
		case NET:
			const nodesPerRow, spacing = 6, 120 // without positions, an editor draws all nodes at one point
			text = fmt.Appendf(text, "node %s\n{\n  label = \"\";\n  position = (%d %d);\n  states = (%s);\n}\n",
				name, v%nodesPerRow*spacing, v/nodesPerRow*spacing, strings.Join(states, " "))
		case BIF:
			text = fmt.Appendf(text, "variable %s {\n  type discrete [ %d ] { %s };\n}\n", name, len(states),
				strings.Join(states, ", "))
		case DSC:
			text = fmt.Appendf(text, "node %s {\n  type : discrete [ %d ] = { %s };\n}\n", name, len(states),
				strings.Join(states, ", "))
			for i := range states {
				states[i] = strconv.Itoa(i)
			}
		}
		formattedNodes[v] = table.Variable{Name: name, Levels: states}
	}
	for _, t := range n.Tables {
		family := indices.Pick(formattedNodes, t.Vars)
		if format == NET {
			text = appendPotential(text, t, family)
		} else {
			text = appendRows(text, t, family, format)
		}
	}
	return text, nonPortableName, nil
}

func isIdentifier(name string) bool {
	return !strings.ContainsFunc(name, func(r rune) bool {
		return !unicode.In(r, unicode.L, unicode.M, unicode.N) && !strings.ContainsRune("_.-", r)
	})
}

// isPortableState reports whether state contains nothing that could be parsed as the punctuation of format.
func isPortableState(state string, format Format) bool {
	reservedCharacters := map[Format]string{NET: `"\(),;%`, BIF: `"\(){},;`, DSC: `"\{};`}[format]
	return !strings.ContainsAny(state, reservedCharacters) && !strings.Contains(state, "//") &&
		!strings.Contains(state, "/*") && strings.TrimSpace(state) == state
}

func formatFamily(family table.Domain, separator string) string {
	if len(family) == 1 {
		return family[0].Name
	}
	return family[0].Name + " | " + strings.Join(family[1:].Names(), separator)
}

func appendNumbers(text []byte, numbers []float64, separator string) []byte {
	for i, x := range numbers {
		if i > 0 {
			text = append(text, separator...)
		}
		text = strconv.AppendFloat(text, x, 'g', -1, 64)
	}
	return text
}

// appendPotential appends t as a NET potential, with one level of parentheses for each dimension.
func appendPotential(text []byte, t *table.Table, family table.Domain) []byte {
	text = fmt.Appendf(text, "potential ( %s )\n{\n  data =", formatFamily(family, " "))
	t = t.Permute(tableNodeFastest.orderVariables(t.Vars))
	countParentheses := func(cell int) (count int) { // one for each dimension whose index resets at cell
		for stride := 1; count < len(t.Dims) && cell%(stride*t.Dims[count]) == 0; count++ {
			stride *= t.Dims[count]
		}
		return count
	}
	for cell, stateCount := 0, t.Dims[0]; cell < len(t.Cells); cell += stateCount {
		text = append(text, "\n    "+strings.Repeat("(", countParentheses(cell))...)
		text = append(appendNumbers(text, t.Cells[cell:cell+stateCount], " "),
			strings.Repeat(")", countParentheses(cell+stateCount))...)
	}
	return append(text, ";\n}\n"...)
}

func appendRows(text []byte, t *table.Table, family table.Domain, format Format) []byte {
	text = fmt.Appendf(text, "probability ( %s ) {\n", formatFamily(family, ", "))
	row := 0
	for probabilities := range slices.Chunk(t.Cells, t.Dims[0]) {
		switch {
		case len(family) == 1 && format == BIF:
			text = append(text, "  table "...)
		case len(family) == 1:
			text = append(text, "   "...)
		case format == BIF:
			text = append(text, "  "+formatRowLabel(family[1:], row)+" "...)
		default:
			text = append(text, "  "+formatRowLabel(family[1:], row)+" : "...)
		}
		text = append(appendNumbers(text, probabilities, ", "), ";\n"...)
		row++
	}
	return append(text, "}\n"...)
}
