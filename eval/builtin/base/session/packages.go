package session

import (
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/value"
)

// providedPackages lists the packages that a script may load without a warning.
var providedPackages = []eval.Package{
	{Name: "base"},
	{Name: "stats"},
	{Name: "stats4", Reexports: "AIC BIC coef confint logLik nobs plot show summary update vcov"},
	{Name: "utils"},
	{Name: "methods", Reexports: "body<- kronecker"},
	{Name: "graphics", Reexports: "plot"},
	{Name: "grDevices"},
	{Name: "datasets"},
	{Name: "tools"},
	{Name: "parallel"},
	{Name: "compiler"},
	{Name: "bit64", Version: "4.8.6"},
	{Name: "MASS", Version: "7.3.66"},
	{
		Name: "Matrix", Version: "1.7.6",
		Reexports: `all.equal as.array as.matrix chol chol2inv colMeans colSums cov2cor crossprod det determinant
			diag diag<- diff drop format head image isSymmetric kronecker mean norm print qr qr.coef qr.fitted qr.Q
			qr.qty qr.qy qr.R qr.resid rcond rowMeans rowSums show solve summary t tail tcrossprod toeplitz unname
			update which zapsmall`,
	},
	{Name: "gRbase", Version: "2.0.3", Reexports: "plot"},
	{Name: "gRim", Version: "0.3.4", Depends: "gRain gRbase", Reexports: "plot"},
	{Name: "gRain", Version: "1.4.6", Depends: "gRbase"},
	{Name: "ggm", Version: "2.5.2"},
	{Name: "igraph", Version: "2.3.4", Reexports: "%>%"},
	{Name: "bnlearn", Version: "5.1"},
	{Name: "dagitty", Version: "0.3.4"},
	{Name: "pcalg", Version: "2.7.12", Reexports: "plot summary"},
	{Name: "ggdag", Version: "0.2.13", Reexports: "%>%"},
	{Name: "glasso", Version: "1.11"},
	{Name: "mvtnorm", Version: "1.4.2"},
	{Name: "mnormt", Version: "2.1.2"},
	{Name: "gRapHD"},
	{Name: "graph", Reexports: "plot show"},
	{Name: "RBGL", Depends: "graph"},
	{Name: "Rgraphviz", Depends: "graph", Reexports: "edgemode edgeNames head lines plot show tail"},
	{Name: "magrittr", Version: "2.0.5"},
	{Name: "knitr", Version: "1.52"},
	{Name: "rmarkdown", Version: "2.32"},
	{Name: "readr", Version: "2.2.0"},
	{Name: "readxl", Version: "1.5.0.1"},
	{Name: "corrplot", Version: "0.95"},
	{Name: "qgraph", Version: "1.9.8"},
	{Name: "RColorBrewer", Version: "1.1.3"},
	{Name: "BiocManager"},
	{Name: "chordal", Version: eval.Version},
}

var packageBuiltins = []eval.Builtin{
	{
		Name: "library", Lazy: true, Fn: loadLibrary,
		Params: `package, help, pos = 2, lib.loc = NULL, character.only = FALSE, logical.return = FALSE, ` +
			`warn.conflicts, quietly = FALSE, verbose = getOption("verbose"), mask.ok, exclude, include.only, ` +
			`attach.required = missing(include.only)`,
		Inert: "lib.loc warn.conflicts quietly verbose mask.ok",
		Variants: []eval.Variant{{
			Name: "require",
			Params: "package, lib.loc = NULL, quietly = FALSE, warn.conflicts, character.only = FALSE, mask.ok, " +
				"exclude, include.only, attach.required = missing(include.only)",
		}},
		Help: "Attaches a package, after those that it depends on, so that its names mask other packages'.\n\n" +
			"Every built-in is available without it, except where two packages share a name. " +
			"A package that is not provided signals a warning, and the script continues.",
		Example: "library(gRim)\nsearch()",
	},
	{
		Name: "install.packages", Package: "utils", Exported: true, Lazy: true, Fn: reportNothingToInstall,
		Params: `pkgs, lib, repos = getOption("repos"), contriburl = contrib.url(repos, type), method, ` +
			`available = NULL, destdir = NULL, dependencies = NA, type = getOption("pkgType"), ` +
			`configure.args = getOption("configure.args"), configure.vars = getOption("configure.vars"), ` +
			`clean = FALSE, Ncpus = getOption("Ncpus", 1L), verbose = getOption("verbose"), libs_only = FALSE, ` +
			`INSTALL_opts, quiet = FALSE, keep_outputs = FALSE, ...`,
		Inert: "pkgs lib repos contriburl method available destdir dependencies type configure.args configure.vars " +
			"clean Ncpus verbose libs_only INSTALL_opts quiet keep_outputs ...",
		Variants: []eval.Variant{
			{
				Name: "update.packages",
				Params: `lib.loc = NULL, repos = getOption("repos"), contriburl = contrib.url(repos, type), method, ` +
					`instlib = NULL, ask = TRUE, available = NULL, oldPkgs = NULL, ..., checkBuilt = FALSE, ` +
					`type = getOption("pkgType")`,
				Inert: "lib.loc repos contriburl method instlib ask available oldPkgs ... checkBuilt type",
			},
			{
				Name:   "setRepositories",
				Params: `graphics = getOption("menu.graphics"), ind = NULL, addURLs = character(), name = NULL`,
				Inert:  "graphics ind addURLs name",
			},
			{
				Name:   "chooseCRANmirror",
				Params: `graphics = getOption("menu.graphics"), ind = NULL, local.only = FALSE`,
				Inert:  "graphics ind local.only",
			},
			{Name: "BiocManager::biocLite", Params: "..."},
			{Name: "BiocManager::install", Params: "..."},
			{Name: "remotes::install_github", Params: "..."},
			{Name: "devtools::install_github", Params: "..."},
			{Name: "pacman::p_load", Params: "..."},
		},
		Help:    "Reports that there is nothing to install, and lets the script continue.",
		Example: `install.packages("gRbase")`,
	},
	{
		Name: "installed.packages", Package: "utils", Fn: listInstalledPackages,
		Params: "lib.loc = NULL, priority = NULL, noCache = FALSE, cache_user_dir = FALSE, fields = NULL, " +
			"subarch = .Platform$r_arch, ...",
		Inert:       "noCache subarch cache_user_dir",
		Unsupported: "priority fields ...",
		Help:        "Lists the packages whose functions are provided, wholly or in part.",
		Example:     `"gRim" %in% installed.packages()[, "Package"]`,
	},
	{
		Name: "citation", Package: "utils", Params: `package = "base", lib.loc = NULL, auto = NULL`,
		Inert: "lib.loc auto",
		Fn: func(c *eval.Call) value.Value {
			c.Printf("These results come from chordal %s. To credit the methods of '%s', see its own citation in R.\n",
				eval.Version, c.String("package"))
			return c.Invisible(value.Null)
		},
		Help: "Prints citation information.", Example: `citation("gRbase")`,
	},
}

// libraryState records whether the script has requested a package that is not provided.
type libraryState struct{ hasMissingPackage bool }

func listPackageNames() []string {
	return value.Map(providedPackages, func(p eval.Package) string { return p.Name })
}

// findPackage returns the provided package called name, and reports whether there is one.
func findPackage(name string) (eval.Package, bool) {
	i := slices.IndexFunc(providedPackages, func(p eval.Package) bool { return p.Name == name })
	if i < 0 {
		return eval.Package{}, false
	}
	return providedPackages[i], true
}

func isProvided(name string) bool {
	_, ok := findPackage(name)
	return ok
}

func newNotProvidedError(name string) *value.Error {
	return value.Errorf("package '%s' is not provided by chordal%s", name, value.SuggestName(name, listPackageNames()))
}

func loadLibrary(c *eval.Call) value.Value {
	readName := c.NameOrString
	if c.Bool("character.only") {
		readName = c.String
	}
	switch {
	case c.Has("help"):
		return c.PreserveVisibility(c.InvokeWith("help", value.Named("package", value.Str(readName("help")))))
	case !c.Has("package"):
		c.Messagef("These packages are built in: %s", strings.Join(listPackageNames(), ", "))
		return c.Invisible(value.Null)
	}
	name := readName("package")
	pkg, ok := findPackage(name)
	if ok {
		if c.BoolOr("attach.required", !c.Has("include.only")) {
			attachDependencies(c, pkg)
		}
		attachPackage(c, name, c.Int("pos"), readExportFilter(c, name))
	} else {
		c.State[libraryState]().hasMissingPackage = true
		c.Warnf("%s", newNotProvidedError(name))
	}
	if c.Name() == "require" || c.Bool("logical.return") {
		return c.Invisible(value.Lgl(ok))
	}
	return c.Invisible(value.Of(listAttachedPackages(c)))
}

// readExportFilter returns the predicate that the arguments exclude and include.only define on the exports of pkg.
func readExportFilter(c *eval.Call, pkg string) func(name string) bool {
	switch {
	case c.Has("exclude") && c.Has("include.only"):
		panic(value.Errorf("only one of 'include.only' and 'exclude' can be used"))
	case c.Has("exclude"):
		excludedNames := c.Strings("exclude")
		return func(name string) bool { return !slices.Contains(excludedNames, name) }
	case c.Has("include.only"):
		includedNames := c.Strings("include.only")
		for _, name := range includedNames {
			mustFindExport(c, pkg, name)
		}
		return func(name string) bool { return slices.Contains(includedNames, name) }
	}
	return nil
}

func attachDependencies(c *eval.Call, pkg eval.Package) {
	for name := range strings.FieldsSeq(pkg.Depends) {
		dependency, _ := findPackage(name)
		attachDependencies(c, dependency)
		attachPackage(c, name, 2, nil)
	}
}

// attachPackage attaches pkg at position on the search path, unless it is attached already.
func attachPackage(c *eval.Call, pkg string, position int, isIncluded func(name string) bool) {
	if c.FindAttachedPackage(pkg) == nil {
		c.Attach(c.NewExportsEnv(pkg, isIncluded), position)
	}
}

func listInstalledPackages(c *eval.Call) value.Value {
	if c.HasNonNull("lib.loc") && c.Arg("lib.loc").Type() != value.CharacterType {
		panic(c.NewArgumentError("lib.loc", "names of directories"))
	}
	names := listPackageNames()
	cells := slices.Concat(names, value.Map(providedPackages, getPackageVersion))
	return value.WithDimNames(value.WithDim(value.Of(cells), len(names), 2), nil, names, []string{"Package", "Version"})
}

func reportNothingToInstall(c *eval.Call) value.Value {
	c.Messagef("Nothing to install: what chordal provides is built in. library() lists it.")
	return c.Invisible(value.Null)
}
