// Package scripts embeds the course, for demo().
package scripts

import (
	"embed"
	"strings"
)

//go:embed [0-9]*.R
var files embed.FS

// A Chapter is one script of the course.
type Chapter struct {
	File  string // such as 2_graphs.R
	Name  string // graphs
	Title string // the first line's comment
	Text  string
}

// Chapters returns the course in order.
func Chapters() (chapters []Chapter) {
	entries, _ := files.ReadDir(".") // reading embedded files cannot fail
	for _, entry := range entries {
		text, _ := files.ReadFile(entry.Name())
		_, name, _ := strings.Cut(strings.TrimSuffix(entry.Name(), ".R"), "_")
		title, _, _ := strings.Cut(string(text), "\n")
		chapters = append(chapters, Chapter{
			File: entry.Name(), Name: name, Title: strings.Trim(title, "# \r"), Text: string(text),
		})
	}
	return chapters
}
