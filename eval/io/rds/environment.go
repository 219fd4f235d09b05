package rds

import (
	"strings"

	"chordal/eval/value"
)

// fieldStoragePrefix precedes the name of the variable in which an object of a reference class stores a typed
// field. The field itself is an active binding that checks the type.
const fieldStoragePrefix = ".->"

func (d *decoder) readPredefinedEnvironment(kind int32) value.Value {
	env := d.findNamespace("base")
	switch kind {
	case globalEnvItem:
		env = d.Global
	case emptyEnvItem:
		env = d.Empty
	case baseEnvItem:
		env = d.Base
	case packageItem, namespaceItem:
		return d.addReference(d.readPackageEnvironment(kind))
	}
	if env == nil {
		return value.NewEnv(nil)
	}
	return env
}

// readPackageEnvironment returns the namespace of a built-in package. For any other namespace, and for an
// attached package, it returns an empty environment that retains the name, and whose parent has the built-ins.
func (d *decoder) readPackageEnvironment(kind int32) *value.Env {
	d.readInteger()
	specification := readVector(d, 8, d.readString).V
	if len(specification) == 0 {
		panic(newCorruptFileError())
	}
	name := specification[0]
	namespace := d.findNamespace(strings.TrimPrefix(name, "package:"))
	if kind == namespaceItem && namespace != nil && (name == "base" || namespace != d.findNamespace("base")) {
		return namespace
	}
	placeholder := value.NewEnv(namespace)
	placeholder.Info = &value.EnvInfo{Name: name, MissingPackage: name}
	return placeholder
}

func (d *decoder) readEnvironment() value.Value {
	env := value.NewEnv(nil)
	d.addReference(env)
	info := &value.EnvInfo{Sealed: d.readInteger() != 0}
	parent, _ := d.readItem().(*value.Env)
	for ancestor := parent; ancestor != nil; ancestor = ancestor.Parent {
		if ancestor == env {
			panic(newCorruptFileError())
		}
	}
	env.Parent = parent
	d.readBindings(env, info)
	switch flags := d.readInteger(); flags & 0xff {
	case nullItem:
	case listItem: // a hash table
		for range d.readLength(4) {
			d.readBindings(env, info)
		}
		d.readOptionalItem(flags & attributesFlag)
	default:
		panic(newCorruptFileError())
	}
	for name := range info.Active {
		env.Set(name, env.GetOr(fieldStoragePrefix+name, info.Active[name]))
	}
	if info.Sealed || info.Locked != nil || info.Active != nil || info.Unevaluated != nil {
		env.Info = info
	}
	return withAttributes(env, d.readItem())
}

// readBindings reads a pairlist of variables into env, and records their properties in info.
func (d *decoder) readBindings(env *value.Env, info *value.EnvInfo) {
	for flags := d.readInteger(); flags&0xff != nullItem; flags = d.readInteger() {
		if flags&0xff != pairlistItem {
			panic(newCorruptFileError())
		}
		d.readOptionalItem(flags & attributesFlag)
		name, v := getTagName(d.readOptionalItem(flags&tagFlag)), d.readItem()
		env.Set(name, v)
		if flags&lockedBindingFlag != 0 {
			setEntry(&info.Locked, name, true)
		}
		if flags&activeBindingFlag != 0 {
			setEntry(&info.Active, name, v)
		}
		d.recordUnevaluated(info, v)
	}
}

func setEntry[K comparable, V any](entries *map[K]V, key K, entry V) {
	if *entries == nil {
		*entries = map[K]V{}
	}
	(*entries)[key] = entry
}

func (e *encoder) writeEnvironment(env *value.Env) {
	e.incrementDepth()
	defer func() { e.depth-- }()
	switch {
	case env == nil || env == e.Empty:
		e.writeIntegers(emptyEnvItem)
	case env == e.Global:
		e.writeIntegers(globalEnvItem)
	case env == e.Base:
		e.writeIntegers(baseEnvItem)
	case env.PackageName() == "base" || env.PackageName() != "" && !env.Info.IsNamespace:
		e.writeIntegers(baseNamespaceItem) // from which R also finds the attached packages
	case !registerOrWriteReference(e, e.references, value.Value(env)):
	case env.PackageName() != "":
		e.writePackageName(env.PackageName())
	case env.Info != nil && env.Info.MissingPackage != "":
		e.writePackageName(env.Info.MissingPackage)
	default:
		e.writeIntegers(environmentItem, int32(value.BoolOf(env.Info != nil && env.Info.Sealed)))
		e.writeEnvironment(env.Parent)
		for _, name := range env.Names() {
			e.writeBinding(env, name)
		}
		e.writeIntegers(nullItem, nullItem) // the end of the bindings, and no hash table
		e.writePairlist(collectAttributes(env))
	}
}

// writePackageName writes a reference to the attached package "package:pkg", or to the namespace "pkg".
func (e *encoder) writePackageName(name string) {
	kind := int32(namespaceItem)
	if strings.HasPrefix(name, "package:") {
		kind = packageItem
	}
	e.writeIntegers(kind, 0, 1)
	e.writeString(name)
}

func (e *encoder) writeBinding(env *value.Env, name string) {
	flags, v := int32(pairlistItem|tagFlag), getUnforcedVariable(env, name)
	if env.IsLocked(name) {
		flags |= lockedBindingFlag
	}
	if env.Info != nil {
		field, isFieldStorage := strings.CutPrefix(name, fieldStoragePrefix)
		switch accessor := env.Info.Active[name]; {
		case accessor != nil && (accessor == v || env.Has(fieldStoragePrefix+name)):
			flags, v = flags|activeBindingFlag, accessor
		case isFieldStorage && env.Info.Active[field] != nil:
			v = env.GetOr(field, v)
		}
		v = withSavedPromises(v, env.Info.Unevaluated)
	}
	e.writeIntegers(flags)
	e.writeSymbol(name)
	e.writeItem(v)
}
