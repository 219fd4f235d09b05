package datasets

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/fileargs"
	"chordal/eval/format"
	"chordal/eval/io/datasets"
	"chordal/eval/io/fileio"
	"chordal/eval/value"
)

var dataBuiltins = []eval.Builtin{
	{
		Name: "data", Package: "utils",
		Params: "..., list = NULL, package = NULL, lib.loc = NULL, verbose = FALSE, envir = globalenv(), " +
			"overwrite = TRUE",
		Inert: "lib.loc verbose", Lazy: true, Fn: loadData,
		Help: "Loads data sets into the workspace, or lists them if none is named.\n\n" +
			"It looks among the bundled sets, then in the directory data, in the directories that CHORDAL_DATA " +
			"lists, " +
			"and among those that the command `chordal data PACKAGE` has fetched. Loading runs no code.",
		Example: "data(reinis)\nlength(reinis)",
	},
	{
		Name: "print.packageIQR", Package: "utils", Params: "x, ...", Inert: "...", Fn: printListing,
		Help: "Prints the list of data sets that data() returns.", Example: `data(package = "ggm")`,
	},
}

// datasetBuiltins defines a name and a help entry for each bundled data set.
var datasetBuiltins = value.Map(datasets.All, func(d datasets.Dataset) eval.Builtin {
	return eval.Builtin{
		Name: d.Name, Package: d.Package, Value: d.Load, Help: d.Description + "\n\nSource: " + d.Credit + ".",
		Example: "str(" + d.Name + ")",
	}
})

// downloadableDatasets lists, by package, common data sets that are not bundled and that `chordal data`
// fetches.
const downloadableDatasets = `gRbase: cad1 cad2 carcass carcassall chestSim500 chestSim1000 chestSim10000
gRbase: chestSim50000 chestSim100000
gRbase: lizardRAW lizardAGG mildew dumping BodyFat wine milkcomp milkcomp1 ashtrees dietox math rats Nutrimouse
gRbase: breastcancer
ggm: surdata
bnlearn: hailfinder clgaussian.test
pcalg: gmB gmD gmG gmG8 gmI gmI7 gmInt gmL
HistData: GaltonFamilies`

func formatFetchHint(pkg string) string {
	return "run `chordal data " + pkg + "` once in a terminal to fetch the data sets of package " + pkg
}

func explainUndefinedDataset(_ *eval.Interp, name string, _ bool) string {
	for line := range strings.Lines(downloadableDatasets) {
		pkg, names, _ := strings.Cut(line, ":")
		if slices.Contains(strings.Fields(names), name) {
			return formatFetchHint(pkg)
		}
	}
	return ""
}

// resolveDataset returns the data set on disk that is called name, or nil. If pkg is not empty, the set must be that
// package's or a file outside any package.
func resolveDataset(in *eval.Interp, pkg, name string) value.Value {
	for _, datasetFile := range fileio.ListDatasetFiles() {
		if datasetFile.Name == name && (pkg == "" || datasetFile.Package == "" || datasetFile.Package == pkg) {
			return value.EnvOf(value.NewList(readDatasetFile(in, datasetFile)...), nil).GetOr(name, nil)
		}
	}
	return nil
}

// readDatasetFile returns the variables stored in datasetFile.
func readDatasetFile(in *eval.Interp, datasetFile fileio.DatasetFile) []value.Arg {
	var contents value.Value
	switch datasetFile.Extension {
	case "rda", "rdata":
		file := value.Must(fileio.OpenFile(datasetFile.Path))
		defer file.Close()
		return fileargs.NewSession(in).ReadWorkspace(file)
	case "rds":
		contents = in.Eval(value.NewCall("readRDS", value.Arg{Value: value.Str(datasetFile.Path)}), in.Builtins)
	default:
		reader := "read.table"
		if datasetFile.Extension == "csv" {
			reader = "read.csv"
		}
		trueValue := value.Lgl(true)
		contents = in.Eval(
			value.NewCall(reader, value.Named("file", value.Str(datasetFile.Path)), value.Named("header", trueValue),
				value.Named("stringsAsFactors", trueValue)), in.Builtins)
	}
	return []value.Arg{value.Named(datasetFile.Name, contents)}
}

// A datasetEntry is a data set that data() can load.
type datasetEntry struct {
	name, pkg, title, directory string
	load                        func() []value.Arg
}

func listDatasets(c *eval.Call) (entries []datasetEntry) {
	for _, d := range datasets.All {
		name := strings.TrimPrefix(d.Name, d.Package+"::")
		entries = append(entries, datasetEntry{
			name: name, pkg: d.Package, title: d.Description,
			load: func() []value.Arg { return []value.Arg{value.Named(name, d.Load())} },
		})
	}
	entries = append(entries,
		datasetEntry{name: "state", pkg: "datasets", title: "All the data sets on the US states.",
			load: func() (variables []value.Arg) {
				for _, d := range datasets.All {
					if strings.HasPrefix(d.Name, "state.") {
						variables = append(variables, value.Named(d.Name, d.Load()))
					}
				}
				return variables
			}})
	for _, datasetFile := range fileio.ListDatasetFiles() {
		entries = append(entries, datasetEntry{
			name: datasetFile.Name, pkg: datasetFile.Package, title: filepath.Base(datasetFile.Path),
			directory: filepath.Dir(datasetFile.Path),
			load:      func() []value.Arg { return readDatasetFile(c.Interp, datasetFile) },
		})
	}
	return entries
}

func loadData(c *eval.Call) value.Value {
	names, packages, entries := c.NamesInDots(), c.Strings("package"), listDatasets(c)
	if len(names) == 0 {
		return buildListing(slices.DeleteFunc(entries, func(entry datasetEntry) bool {
			return len(packages) > 0 && !slices.Contains(packages, entry.pkg)
		}))
	}
	// The packages in the argument package take priority, then the attached packages in search order.
	searchOrder := slices.Concat(packages, value.Map(c.SearchPath(), (*value.Env).PackageName))
	computePriority := func(entry datasetEntry) int {
		c.CheckInterrupt()
		index := slices.Index(searchOrder, entry.pkg)
		if index < 0 || entry.pkg == "" {
			return len(searchOrder)
		}
		return index
	}
	slices.SortStableFunc(entries, func(a, b datasetEntry) int { return computePriority(a) - computePriority(b) })
	env := c.Environment("envir")
	for _, name := range names {
		i := slices.IndexFunc(entries, func(entry datasetEntry) bool {
			// A file outside any package matches every package, and gRim and gRain use the data sets of
			// gRbase.
			return entry.name == name && (len(packages) == 0 || computePriority(entry) < len(packages) ||
				entry.pkg == "" || entry.pkg == "gRbase" && strings.HasPrefix(packages[0], "gR"))
		})
		if i < 0 {
			panic(newDatasetNotFoundError(c, name, entries))
		}
		for _, variable := range entries[i].load() {
			if env.Has(variable.Name) && !c.Bool("overwrite") {
				c.Warnf("an object named '%s' already exists and will not be overwritten", variable.Name)
			} else {
				env.Set(variable.Name, variable.Value)
			}
		}
	}
	return c.Invisible(value.Of(names))
}

func newDatasetNotFoundError(c *eval.Call, name string, entries []datasetEntry) *value.Error {
	hint := explainUndefinedDataset(c.Interp, name, false)
	packages := c.Strings("package")
	if len(packages) > 0 && hint == "" {
		hint = formatFetchHint(packages[0])
	}
	if hint != "" {
		return value.Errorf("data set '%s' not found: %s", name, hint)
	}
	suggestion := value.SuggestName(name, value.Map(entries, func(entry datasetEntry) string { return entry.name }))
	return value.Errorf("data set '%s' not found%s", name,
		cmp.Or(suggestion, "; data() lists them, and `chordal data PACKAGE` fetches a package's"))
}

func buildListing(entries []datasetEntry) value.Value {
	buildColumn := func(getField func(datasetEntry) string) value.Value {
		return value.Of(value.Map(entries, getField))
	}
	results := value.Concat(
		buildColumn(func(entry datasetEntry) string { return cmp.Or(entry.pkg, entry.directory) }),
		buildColumn(func(entry datasetEntry) string { return entry.directory }),
		buildColumn(func(entry datasetEntry) string { return entry.name }),
		buildColumn(func(entry datasetEntry) string {
			return entry.title
		}),
	)
	return value.WithClass(value.NewList(
		value.Named("title", value.Str("Data sets")), value.Named("header", value.Null),
		value.Named("results", value.WithDimNames(value.WithDim(results, len(entries), 4), nil, nil, []string{
			"Package", "LibPath", "Item", "Title",
		})),
		value.Named("footer", value.Str("The command `chordal data PACKAGE` fetches the data sets of a CRAN package.")),
	), "packageIQR")
}

func printListing(c *eval.Call) value.Value {
	results := value.Field(c.Arg("x"), "results")
	dim := value.Dim(results)
	if len(dim) != 2 || dim[1] != 4 {
		panic(c.NewArgumentError("x", "a result of data()"))
	}
	columns := value.Map(value.FlattenColumns(results), func(column value.Vector) []string {
		return value.AsStrings(column)
	})
	locations, names, titles := columns[0], columns[2], columns[3]
	for _, location := range value.AsStrings(value.Unique(value.Of(locations))) {
		c.Printf("Data sets in %s:\n\n", location)
		for i, name := range names {
			if locations[i] == location {
				c.Printf("  %s  %s\n", format.AlignLeft(name, format.MaxWidth(names)), titles[i])
			}
		}
		c.Printf("\n")
	}
	c.Printf("%s\n", strings.Join(value.AsStrings(value.Field(c.Arg("x"), "footer")), "\n"))
	return c.Invisible(c.Arg("x"))
}
