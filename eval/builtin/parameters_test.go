package builtin_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"chordal/eval"
	"chordal/eval/builtin"
	"chordal/eval/value"
)

// readGoSource returns the concatenated Go files of directories.
func readGoSource(directories ...string) string {
	var source strings.Builder
	for _, directory := range directories {
		for _, path := range value.Must(filepath.Glob(filepath.Join(directory, "*.go"))) {
			source.Write(value.Must(os.ReadFile(path)))
		}
	}
	return source.String()
}

// readModuleSource returns the Go code of module and of the internal packages that it imports.
func readModuleSource(module *eval.Module) string {
	directory := strings.ReplaceAll(module.Name, "-", "/")
	source := readGoSource(directory, filepath.Join("base", directory))
	imports := regexp.MustCompile(`internal/\w+`).FindAllString(source, -1)
	return source + readGoSource(slices.Compact(slices.Sorted(slices.Values(imports)))...)
}

func formatDefaults(b *eval.Builtin) string {
	return strings.Join(value.Map(eval.NewPrimitive(b).Params(), func(p value.Arg) string {
		return value.Deparse(p.Value)
	}), " ")
}

// A built-in reads a parameter by name, so a parameter whose name appears in no string literal is silently
// ignored.
func TestParametersAreRead(t *testing.T) {
	sharedSource := readGoSource("..", "../convert", "../formula", "../args")
	identifierPattern := regexp.MustCompile(`[\w.]+`)
	attributePrefix := regexp.MustCompile(`^(vertex|edge)\.`)
	for _, module := range builtin.Modules() {
		t.Run(module.Name, func(t *testing.T) {
			source := readModuleSource(module) + sharedSource
			for _, b := range slices.Concat(module.Tables...) {
				if b.Fn == nil {
					continue
				}
				// A parameter may also be read through another's default, or by its synonym.
				exemptNames := identifierPattern.FindAllString(strings.Join([]string{
					formatDefaults(&b), b.Inert, b.Unsupported, b.Synonyms, "...",
				}, " "), -1)
				for _, name := range listParamNames(&b) {
					// Package diagram reads vertex.color as "color" with a prefix.
					literal := strconv.Quote(attributePrefix.ReplaceAllString(name, ""))
					if !slices.Contains(exemptNames, name) && !strings.Contains(source, strconv.Quote(name)) &&
						!strings.Contains(source, literal) {
						t.Errorf("%s never reads %s: implement it, or list it as Inert or Unsupported", b.Name, name)
					}
				}
			}
		})
	}
}
