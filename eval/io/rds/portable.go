package rds

import (
	"fmt"
	"slices"
	"strings"

	"chordal/eval/value"
)

// Some values have a different representation in R, and are saved in R's representation.

// builtinAttribute is the attribute of a saved proxy closure that names its built-in.
const builtinAttribute = "chordal.builtin"

// newProxyClosure returns a closure that forwards its arguments to the function called pkg::name. Most of our
// built-ins are closures in R, which could not load them as built-ins.
func (s Session) newProxyClosure(qualifiedName string) *value.Closure {
	body := value.NewCall(qualifiedName, value.Arg{Value: value.Sym("...")})
	if pkg, name, ok := strings.Cut(qualifiedName, "::"); ok && pkg != "" {
		body.Fn = value.NewCall(":::", value.PositionalArgs(value.Sym(pkg), value.Sym(name))...)
	}
	proxy := &value.Closure{
		Params: []value.Arg{value.Named("...", value.EmptyArg)}, Body: body, Env: s.findNamespace("base"),
	}
	return value.With(proxy, builtinAttribute, value.Str(qualifiedName))
}

// lookupBuiltin returns the built-in called pkg::name, or with a bare name as in files from R and from release 0.3.0.
// If there is none, it returns a function that fails when called, so that the other values in the file still load.
func (s Session) lookupBuiltin(qualifiedName string) value.Value {
	if s.Packages != nil {
		builtin := s.Packages.FindBuiltin(qualifiedName)
		if builtin != nil {
			return builtin
		}
	}
	return s.newProxyClosure(qualifiedName)
}

// igraphCacheIndex is the index of the element of an igraph object in which R stores the version and a
// pointer to the native graph. Here that element is NULL.
const igraphCacheIndex = 9

func withIGraphCache(v value.Value, newCache func() value.Value) value.Value {
	graph, ok := v.(*value.List)
	if !ok || graph.Len() != igraphCacheIndex+1 || !value.Inherits(v, "igraph") {
		return v
	}
	elements := slices.Clone(graph.V)
	elements[igraphCacheIndex] = newCache()
	return value.WithAttrsOf(value.Of(elements), v)
}

// newIGraphCache returns a cache environment whose id is unique within the file, because R distinguishes
// graphs by id.
func (e *encoder) newIGraphCache() value.Value {
	const version = 4
	id := fmt.Sprintf("%08x-0000-4000-8000-000000000000", len(e.references)<<4)
	return value.EnvOf(
		value.NewList(value.Named(".__igraph_version__.", value.Int(version)), value.Named("myid", value.Str(id))),
		e.Empty)
}
