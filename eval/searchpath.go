package eval

import (
	"slices"

	"chordal/eval/value"
)

// searchPath is the chain of environments behind the workspace: the attached packages and lists, then Autoloads, then
// Base.
type searchPath struct {
	// autoloads binds every built-in name that base does not, so that no script needs library to start. It also
	// caches the data sets that were found on disk.
	autoloads       *value.Env
	lastValueNumber int // of .Last.value in Base
	// searchGeneration changes with the search path, and invalidates the lookups that code has cached.
	searchGeneration int
}

// createSearchPath attaches the packages that R starts with.
func (in *Interp) createSearchPath() {
	base := in.ensureNamespace("base")
	in.bind(base, ".GlobalEnv", in.Global)
	in.bind(base, ".Last.value", value.Null)
	in.lastValueNumber = in.builtinLayout.Find(".Last.value")
	in.Base = in.newPackageEnv(&value.EnvInfo{Name: "base", Package: "base"}, in.Empty)
	in.Base.Slots = in.Namespace("base").Slots

	in.autoloads = in.newPackageEnv(&value.EnvInfo{Name: "Autoloads", Package: "Autoloads"}, in.Base)
	in.autoloads.Slots = slices.Clone(in.Builtins.Slots)
	for _, d := range base.definitions {
		in.autoloads.Slots[d.number] = value.Slot{}
	}
	in.Global.Parent = in.autoloads
	for _, pkg := range []string{"methods", "datasets", "utils", "grDevices", "graphics", "stats"} {
		in.Attach(in.NewExportsEnv(pkg, nil), 2)
	}
}

// SearchPath returns the environments of R's search(), from the workspace to Base.
func (in *Interp) SearchPath() (path []*value.Env) {
	for env := in.Global; env != nil && env != in.Empty; env = env.Parent {
		path = append(path, env)
	}
	return path
}

// SearchName returns the name of env in R's search().
func (in *Interp) SearchName(env *value.Env) string {
	switch env {
	case in.Global:
		return ".GlobalEnv"
	case in.Base:
		return "package:base"
	}
	return env.Name()
}

// FindAttachedPackage returns the environment of pkg on the search path, or nil.
func (in *Interp) FindAttachedPackage(pkg string) *value.Env {
	for _, env := range in.SearchPath() {
		if in.IsPackageEnv(env) && env.Info.Package == pkg {
			return env
		}
	}
	return nil
}

// Attach inserts env into the search path at position, where the workspace is 1. It always goes behind the workspace
// and before Autoloads.
func (in *Interp) Attach(env *value.Env, position int) {
	previous := in.Global
	for ; position > 2 && previous.Parent != in.autoloads && previous.Parent != nil; position-- {
		previous = previous.Parent
	}
	env.Parent, previous.Parent = previous.Parent, env
	in.searchGeneration++
}

// Detach removes env from the search path.
func (in *Interp) Detach(env *value.Env) {
	if env == in.Global || env == in.autoloads || env == in.Base {
		panic(value.Errorf("'%s' cannot be detached", in.SearchName(env)))
	}
	for _, previous := range in.SearchPath() {
		if previous.Parent == env {
			previous.Parent = env.Parent
		}
	}
	in.searchGeneration++
}

// ResolveUndefined asks the modules for a variable of pkg that is not built in, such as a data set on disk. It
// returns nil if none has it. An empty pkg stands for any package, and the result is then cached in Autoloads.
func (in *Interp) ResolveUndefined(pkg, name string) value.Value {
	if pkg == "" && (in.autoloads.Has(name) || in.Base.Has(name)) { // the lookup did not reach the search path
		return nil
	}
	for _, module := range in.Modules {
		if module.ResolveUndefined == nil {
			continue
		}
		resolved := module.ResolveUndefined(in, pkg, name)
		if resolved == nil {
			continue
		}
		if pkg == "" {
			in.autoloads.Define(name, resolved)
			in.searchGeneration++
		}
		return resolved
	}
	return nil
}

// ExplainUndefined returns a module's reason why name is not provided, or "".
func (in *Interp) ExplainUndefined(name string, isCalled bool) string {
	for _, module := range in.Modules {
		if module.ExplainUndefined == nil {
			continue
		}
		reason := module.ExplainUndefined(in, name, isCalled)
		if reason != "" {
			return reason
		}
	}
	return ""
}
