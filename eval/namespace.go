package eval

import (
	"cmp"
	"slices"
	"strings"

	"chordal/eval/value"
	"chordal/lang"
)

// A Package describes an R package that library can attach.
type Package struct {
	Name    string
	Version string // of the R package whose behaviour the built-ins follow; empty for a part of R itself
	// Depends lists, between spaces, the packages that library attaches first.
	Depends string
	// Reexports lists, between spaces, the exported names that another package defines.
	Reexports string
}

// A namespace holds the definitions of one package.
type namespace struct {
	Package
	definitions []definition
	env         *value.Env // created on first use
}

// A definition binds the variable with a number in the shared layout.
type definition struct {
	number int
	value  value.Value // a *Primitive, or the promise of a constant
}

// packageTable is an interpreter's built-in packages. All their environments share one layout and are read-only,
// so a name is hashed once however many packages are attached.
type packageTable struct {
	// Builtins binds every built-in name, to its first definition in the order of the modules. It is the parent of
	// every namespace, so that built-ins find each other without the user's search path.
	Builtins *value.Env

	builtinLayout     *value.Layout
	namespaces        map[string]*namespace
	registeredMethods map[string]value.Value // by generic.class
}

// defineModules defines the built-ins of in.Modules, each in the namespace of its package.
func (in *Interp) defineModules() {
	const expectedNameCount = 3200
	in.builtinLayout, in.namespaces = value.NewLayout(expectedNameCount), map[string]*namespace{}
	in.Builtins = in.newPackageEnv(&value.EnvInfo{Name: "imports", Package: "base", IsNamespace: true}, in.Global)
	in.Builtins.Slots = make([]value.Slot, 0, expectedNameCount)
	for _, module := range in.Modules {
		for _, declared := range module.Packages {
			in.ensureNamespace(declared.Name).Package = declared
		}
		for _, table := range module.Tables {
			for i := range table {
				in.defineEntry(&table[i], in.ensureNamespace(cmp.Or(table[i].Package, module.Package)))
			}
		}
	}
}

func (in *Interp) ensureNamespace(name string) *namespace {
	if in.namespaces[name] == nil {
		in.namespaces[name] = &namespace{Name: name}
	}
	return in.namespaces[name]
}

// defineEntry defines every name of b. A name that is not qualified as pkg::name belongs to owner.
func (in *Interp) defineEntry(b *Builtin, owner *namespace) {
	define := func(qualifiedName string, variant *Variant) {
		pkg, name := SplitQualifiedName(qualifiedName)
		target := owner
		if pkg != "" {
			target = in.ensureNamespace(pkg)
		}
		if b.Value != nil {
			in.bind(target, name, in.Delay(value.Null, in.Builtins, b.Value))
			return
		}
		in.bind(target, name, &Primitive{Builtin: b, name: name, variant: variant, namespace: target})
	}
	define(b.Name, nil)
	for _, alias := range b.Aliases {
		define(alias, nil)
	}
	for i := range b.Variants {
		define(b.Variants[i].Name, &b.Variants[i])
	}
	if b.Generic != NotGeneric && b.Fn != nil && (lang.IsName(b.Name) || b.ExportsDefault) {
		in.bind(owner, b.Name+".default", &Primitive{Builtin: b, name: b.Name, isDefault: true, namespace: owner})
	}
}

// bind adds a definition to target, and to Builtins unless an earlier package has the name.
func (in *Interp) bind(target *namespace, name string, v value.Value) {
	d := definition{number: in.builtinLayout.Add(name), value: v}
	target.definitions = append(target.definitions, d)
	if d.number == len(in.Builtins.Slots) {
		in.Builtins.Slots = append(in.Builtins.Slots, value.BindingOf(v))
	}
}

// SplitQualifiedName splits pkg::name. For an unqualified name, pkg is empty.
func SplitQualifiedName(qualifiedName string) (pkg, name string) {
	if pkg, name, ok := strings.Cut(qualifiedName, "::"); ok && pkg != "" {
		return pkg, name
	}
	return "", qualifiedName
}

func (in *Interp) newPackageEnv(info *value.EnvInfo, parent *value.Env) *value.Env {
	info.Sealed = true
	return &value.Env{Parent: parent, Layout: in.builtinLayout, Info: info}
}

// IsPackageEnv reports whether env is a namespace, an attached built-in package or Autoloads.
func (in *Interp) IsPackageEnv(env *value.Env) bool {
	return env != nil && env.Layout == in.builtinLayout
}

// newSlots returns the variables of an environment that holds the definitions for which isIncluded is true.
func newSlots(definitions []definition, isIncluded func(definition) bool) []value.Slot {
	length := 0
	for _, d := range definitions {
		length = max(length, d.number+1)
	}
	slots := make([]value.Slot, length)
	for _, d := range definitions {
		if isIncluded(d) {
			slots[d.number] = value.BindingOf(d.value)
		}
	}
	return slots
}

// Namespace returns the environment of every definition of pkg, exported or not, or nil if there is no such package.
func (in *Interp) Namespace(pkg string) *value.Env {
	n := in.namespaces[pkg]
	if n == nil {
		return nil
	}
	if n.env == nil {
		n.env = in.newPackageEnv(&value.EnvInfo{Name: pkg, Package: pkg, IsNamespace: true}, in.Builtins)
		n.env.Slots = newSlots(n.definitions, func(definition) bool { return true })
	}
	return n.env
}

// isExported reports whether d is an export. Base exports everything, and other packages all but their S3 methods.
func (in *Interp) isExported(d definition) bool {
	f, ok := d.value.(*Primitive)
	if !ok || f.namespace.Name == "base" {
		return true
	}
	if f.isDefault {
		return f.ExportsDefault
	}
	return f.Exported || !in.IsMethod(f.name)
}

// NewExportsEnv returns the environment that library attaches for pkg, with the exports whose names satisfy
// isIncluded, or with all if that is nil.
func (in *Interp) NewExportsEnv(pkg string, isIncluded func(name string) bool) *value.Env {
	n := in.ensureNamespace(pkg)
	definitions := slices.Clip(n.definitions)
	for name := range strings.FieldsSeq(n.Reexports) {
		definitions = append(definitions, definition{in.builtinLayout.Find(name), in.Builtins.Slot(name).Ref})
	}
	env := in.newPackageEnv(&value.EnvInfo{Name: "package:" + pkg, Package: pkg}, in.Empty)
	env.Slots = newSlots(definitions, func(d definition) bool {
		return (isIncluded == nil || isIncluded(in.builtinLayout.Name(d.number))) && in.isExported(d)
	})
	return env
}

// FindExport returns pkg::name, or nil.
func (in *Interp) FindExport(pkg, name string) value.Value {
	env := in.Namespace(pkg)
	if env == nil {
		return nil
	}
	if env.Has(name) && in.isExported(definition{value: env.Slot(name).Ref}) {
		return env.GetOr(name, nil)
	}
	if slices.Contains(strings.Fields(in.namespaces[pkg].Reexports), name) {
		return in.Builtins.GetOr(name, nil)
	}
	return nil
}

// FindBuiltin returns the built-in with a qualified or bare name, exported or not, or nil. A name that the qualifying
// package does not define is looked up as a bare name.
func (in *Interp) FindBuiltin(qualifiedName string) value.Value {
	pkg, name := SplitQualifiedName(qualifiedName)
	owner := cmp.Or(in.Namespace(pkg), in.Builtins)
	if !owner.Has(name) {
		owner = in.Builtins
	}
	return owner.GetOr(name, nil)
}

// FindDefiningPackages returns the sorted names of the packages that define name.
func (in *Interp) FindDefiningPackages(name string) (packages []string) {
	for pkg := range in.namespaces {
		if in.Namespace(pkg).Has(name) {
			packages = append(packages, pkg)
		}
	}
	return value.SortStrings(packages)
}

// EnvironmentOf returns R's environment(f) for a built-in: the namespace that defines it.
func (in *Interp) EnvironmentOf(f *Primitive) *value.Env {
	if f.namespace == nil {
		return in.Builtins
	}
	return in.Namespace(f.namespace.Name)
}
