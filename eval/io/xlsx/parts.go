package xlsx

import (
	"archive/zip"
	"cmp"
	"net/url"
	"path"
	"slices"
	"strings"
)

// findPart returns the index of part in the archive, or -1. Part names ignore case and percent-encoding, and some
// writers separate their segments with backslashes.
func (w *Workbook) findPart(part string) int {
	normalizeName := func(name string) string {
		if decodedName, err := url.PathUnescape(name); err == nil {
			name = decodedName
		}
		return strings.ToLower(path.Join("/", strings.ReplaceAll(name, `\`, "/")))
	}
	part = normalizeName(part)
	return slices.IndexFunc(w.archive.File, func(f *zip.File) bool { return normalizeName(f.Name) == part })
}

// findWorkbookPart returns the main part that the package's relationships name, or else the conventional one.
func (w *Workbook) findWorkbookPart() (string, error) {
	const defaultPart = "xl/workbook.xml"
	if w.findPart("_rels/.rels") < 0 {
		return defaultPart, nil
	}
	targets, err := w.readRelationships("")
	return cmp.Or(targets["officeDocument"], defaultPart), err
}

// readRelationships returns the parts to which sourcePart refers, by relationship ID and by the last segment of the
// relationship type. The sourcePart "" is the package itself.
func (w *Workbook) readRelationships(sourcePart string) (map[string]string, error) {
	var relationships struct {
		All []struct {
			ID     string `xml:"Id,attr"`
			Type   string `xml:"Type,attr"`
			Target string `xml:"Target,attr"`
		} `xml:"Relationship"`
	}
	directory, name := path.Split(sourcePart)
	err := w.decodePart(path.Join(directory, "_rels", name+".rels"), &relationships)
	targets := map[string]string{}
	for _, relationship := range relationships.All {
		target, isAbsolute := strings.CutPrefix(relationship.Target, "/")
		if !isAbsolute {
			target = path.Join(directory, target)
		}
		targets[relationship.ID], targets[path.Base(relationship.Type)] = target, target
	}
	return targets, err
}
