package console

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"
)

var terminalTokenPattern = regexp.MustCompile(`(?s)\x1b\[([?0-9;]*)([a-zA-Z])|.`)

// renderScreen returns the text that a terminal of the given width displays after output, including the
// scrollback.
func renderScreen(output string, width int) string {
	rows, row, column := [][]string{make([]string, width)}, 0, 0
	moveDown := func() {
		if row++; row == len(rows) {
			rows = append(rows, make([]string, width))
		}
	}
	for _, token := range terminalTokenPattern.FindAllStringSubmatch(output, -1) {
		count, _ := strconv.Atoi(token[1])
		switch text, command := token[0], token[2]; {
		case command == "A":
			row = max(0, row-max(count, 1))
		case command == "C":
			column = min(width-1, column+max(count, 1))
		case command == "K" && count == 2:
			clear(rows[row])
		case command == "K":
			clear(rows[row][column:])
		case command == "J":
			clear(rows[row][column:])
			rows = rows[:row+1]
		case command != "" || text == "\a":
		case text == "\r":
			column = 0
		case text == "\n":
			moveDown()
		case text == "\b":
			column = max(0, min(column, width-1)-1)
		default:
			cells := uniseg.StringWidth(text)
			if column+cells > width {
				column = 0
				moveDown()
			}
			copy(rows[row][column:], []string{text, "\x00"}[:max(cells, 1)])
			column += cells
		}
	}
	var lines []string
	for _, cells := range rows {
		var line strings.Builder
		for _, cell := range cells {
			line.WriteString((cell + " ")[:max(len(cell), 1)])
		}
		lines = append(lines, strings.TrimRight(strings.ReplaceAll(line.String(), "\x00", ""), " "))
	}
	return strings.TrimRight(strings.Join(lines, "\n"), "\n")
}
