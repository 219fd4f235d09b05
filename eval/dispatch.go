package eval

import (
	"maps"
	"slices"
	"strings"

	"chordal/eval/value"
)

// A method is the result of S3 dispatch, and the state from which NextMethod continues.
type method struct {
	fn               value.Value
	name             string // such as print.table; empty for a built-in's default
	generic          string
	group            string
	remainingClasses []string // the classes after the one that matched
}

// define binds .Generic and .Method in local. For an operator, .Method is empty for an operand that did not
// select the method.
func (m *method) define(local *value.Env, args []value.Arg) {
	local.Set(".Generic", value.Str(m.generic))
	if m.group != "Ops" {
		return
	}
	_, class, _ := strings.Cut(m.name, ".")
	local.Set(".Method", value.Of(value.Map(args, func(operand value.Arg) string {
		if value.Inherits(value.Force(operand.Value), class) {
			return m.name
		}
		return ""
	})))
}

// ListClasses returns R's class(object), followed by the superclasses of an S4 instance.
func (in *Interp) ListClasses(object value.Value) []string {
	if value.IsS4(object) {
		for _, module := range in.Modules {
			if module.ListS4Classes != nil {
				return module.ListS4Classes(in, object)
			}
		}
	}
	return value.Class(object)
}

// listDispatchClasses returns the classes that S3 dispatch tries for object. For an S4 instance the first is "S4",
// whose built-in methods do S4 dispatch.
func (in *Interp) listDispatchClasses(object value.Value) []string {
	if value.IsS4(object) && !value.IsS4Matrix(object) {
		return append([]string{"S4"}, in.ListClasses(object)...)
	}
	return value.DispatchClass(object)
}

func (in *Interp) findMethod(generic, group string, object value.Value, env *value.Env) *method {
	return in.findMethodForClasses(generic, group, in.listDispatchClasses(object), env)
}

func (in *Interp) findMethodForClasses(generic, group string, classes []string, env *value.Env) *method {
	for i, class := range classes {
		value.Checkpoint(i)
		for _, prefix := range [...]string{generic, group} {
			if prefix == "" {
				continue
			}
			fn := in.FindMethodByName(prefix+"."+class, env)
			if fn != nil {
				return &method{
					fn: fn, name: prefix + "." + class, generic: generic, group: group, remainingClasses: classes[i+1:],
				}
			}
		}
	}
	return nil
}

// FindMethod returns the S3 method of generic for object's class, or nil. It
// does not return the default.
func (in *Interp) FindMethod(generic string, object value.Value, env *value.Env) value.Value {
	m := in.findMethod(generic, "", object, env)
	if m != nil {
		return m.fn
	}
	return nil
}

// FindMethodByName returns the S3 method called generic.class, or nil. It looks among the user's functions that are
// visible from env, then among the registered methods, then among the built-in ones of every package, attached or not.
func (in *Interp) FindMethodByName(name string, env *value.Env) value.Value {
	for ; env != nil; env = env.Parent {
		if env.Layout != in.builtinLayout && env.Has(name) && value.IsFunction(env.GetOr(name, value.Null)) {
			return env.GetOr(name, nil)
		}
	}
	if registered, ok := in.registeredMethods[name]; ok {
		return registered
	}
	if builtin, ok := in.Builtins.Slot(name).Ref.(*Primitive); ok {
		return builtin
	}
	return nil
}

// RegisterMethod makes fn the S3 method of generic for class, without binding a variable.
func (in *Interp) RegisterMethod(generic, class string, fn value.Value) {
	if in.registeredMethods == nil {
		in.registeredMethods = map[string]value.Value{}
	}
	in.registeredMethods[generic+"."+class] = fn
}

// RegisteredMethodNames returns the generic.class names that RegisterMethod was given, in no fixed order.
func (in *Interp) RegisteredMethodNames() []string {
	return slices.Collect(maps.Keys(in.registeredMethods))
}

// IsGroupGeneric reports whether name is that of a group of generics.
func IsGroupGeneric(name string) bool { return name == "Ops" || name == "Math" || name == "Summary" }

// IsMethod reports whether name consists of a built-in generic or group, a dot and a class.
func (in *Interp) IsMethod(name string) bool {
	for i, r := range name {
		if r != '.' {
			continue
		}
		generic, ok := in.Builtins.Slot(name[:i]).Ref.(*Primitive)
		if ok && generic.Generic != NotGeneric || IsGroupGeneric(name[:i]) {
			return true
		}
	}
	return false
}

func (in *Interp) findMethodOrDefault(generic string, object value.Value, env *value.Env) *method {
	return in.findMethodForClasses(generic, "", slices.Concat(in.listDispatchClasses(object), []string{"default"}), env)
}

func newNoMethodError(generic string, object value.Value) *value.Error {
	classes := value.DispatchClass(object)
	classText := classes[0]
	if len(classes) > 1 {
		classText = "c('" + strings.Join(classes, "', '") + "')"
	}
	return value.Errorf(`no applicable method for '%s' applied to an object of class "%s"`, generic, classText)
}

// findDispatchObject returns the argument that a generic dispatches on, before
// any matching: the methods may take arguments that the generic does not.
func findDispatchObject(first string, args []value.Arg) value.Value {
	i := slices.IndexFunc(args, func(a value.Arg) bool { return a.Name == first })
	if i < 0 && first != "..." {
		i = slices.IndexFunc(args, func(a value.Arg) bool { return strings.HasPrefix(first, a.Name) })
	}
	if len(args) == 0 || isOmittedArg(args[max(i, 0)].Value) {
		return value.Null
	}
	return value.Force(args[max(i, 0)].Value)
}

// compileUseMethod compiles UseMethod, which leaves the function as return does.
func (c *compiler) compileUseMethod(call *value.Call, context signalContext) value.Code {
	return c.compileExit(c.compileCall(call), context)
}

func evalUseMethod(c *Call) value.Value {
	in, generic, frame := c.Interp, c.String("generic"), c.FrameOf(c.Env())
	if frame == nil || len(frame.Fn.Params) == 0 && !c.Has("object") {
		panic(value.Errorf("UseMethod called from outside a function with arguments"))
	}
	var object value.Value
	if c.Has("object") {
		object = c.Arg("object")
	} else {
		object = findDispatchObject(frame.Fn.Params[0].Name, frame.Args)
	}
	m := in.findMethodOrDefault(generic, object, frame.Caller)
	if m == nil {
		m = in.findMethodOrDefault(generic, object, frame.Fn.Env)
	}
	if m == nil {
		// The user has defined a generic with the name of a built-in.
		if builtin, ok := in.FindFunction(generic, in.Builtins).(*Primitive); ok && builtin.Generic != NotGeneric {
			return c.PreserveVisibility(in.ApplyAs(frame.Call, builtin, frame.Args, frame.Caller))
		}
		panic(newNoMethodError(generic, object))
	}
	return c.PreserveVisibility(in.apply(frame.Call, m.fn, frame.Args, frame.Caller, m).Value())
}

func evalNextMethod(c *Call) value.Value {
	frame := c.FrameOf(c.Env())
	if frame == nil || len(frame.Fn.Params) == 0 {
		panic(value.Errorf("NextMethod called from outside a method dispatch"))
	}
	current := frame.method
	if current == nil {
		current = inferMethodFromName(frame.Call.Name(), findDispatchObject(frame.Fn.Params[0].Name, frame.Args),
			c.Arg("generic"))
	}
	args := c.CollectCurrentArgs(frame)
	for _, extra := range c.LazyDots() {
		i := slices.IndexFunc(args, func(a value.Arg) bool { return a.Name == extra.Name })
		if i >= 0 && extra.Name != "" {
			args[i] = extra
		} else {
			args = append(args, extra)
		}
	}
	return c.PreserveVisibility(c.callNext(current, frame.Call, args, frame.Env).Value())
}

// CollectCurrentArgs returns a method's arguments in their order and with their
// names, each standing for what its parameter holds now: a method may change
// one before it calls NextMethod.
func (in *Interp) CollectCurrentArgs(frame *Frame) []value.Arg {
	args, signature := slices.Clone(frame.Args), in.ensureCompiled(frame.Fn).signature
	for param, i := range signature.matchCached(frame.Args).argument {
		name := signature.names[param]
		if i >= 0 && frame.Env.Has(name) && !isOmitted(frame.Env, name) {
			env := frame.Env
			read := func() value.Value { return env.GetOr(name, value.Null) }
			if param == 1 && frame.method != nil && frame.method.generic == "$" {
				args[i].Value = read() // `$` would take a promise's expression for the name
				continue
			}
			args[i].Value = in.Delay(value.Sym(name), env, read)
		}
	}
	return args
}

// inferMethodFromName infers the generic and the remaining classes of object from a direct call such as
// print.b(x).
func inferMethodFromName(functionName string, object, generic value.Value) *method {
	classes := value.DispatchClass(object)
	for i, class := range classes {
		if name, ok := strings.CutSuffix(functionName, "."+class); ok {
			return &method{generic: name, remainingClasses: classes[i+1:]}
		}
	}
	name, _, _ := strings.Cut(functionName, ".")
	if generic.Len() == 1 {
		name = value.AsStrings(generic)[0]
	}
	return &method{generic: name, remainingClasses: classes}
}

func (in *Interp) callNext(current *method, call *value.Call, args []value.Arg, env *value.Env) value.Slot {
	m := in.findMethodForClasses(current.generic, current.group,
		slices.Concat(current.remainingClasses, []string{"default"}), env)
	if m == nil {
		m = &method{fn: in.FindFunction(current.generic, in.Builtins), generic: current.generic}
	}
	if m.fn == nil {
		panic(value.Errorf("no more methods for '%s'", current.generic))
	}
	return in.apply(call, m.fn, args, env, m)
}

func isBuiltinDefault(method value.Value) bool {
	builtin, ok := method.(*Primitive)
	return ok && builtin.isDefault
}

// findFirstParamName returns the name that args use for the first parameter: its own, or a synonym.
func (s *signature) findFirstParamName(args []value.Arg) string {
	for _, arg := range args {
		if arg.Name != "" && s.synonyms[arg.Name] == s.names[0] {
			return arg.Name
		}
	}
	return s.names[0]
}

// dispatch returns the method that a generic built-in delegates to, or nil.
func (c *Call) dispatch() *method {
	f := c.fn
	if f.Generic == S3 {
		object := findDispatchObject(f.signature().findFirstParamName(c.args), c.args)
		m := c.findMethodOrDefault(f.name, object, c.env)
		if m == nil && f.name != f.Builtin.Name {
			m = c.findMethodOrDefault(f.Builtin.Name, object, c.env) // an alias uses the methods of the entry's name
		}
		if m != nil && f.Fn != nil && isBuiltinDefault(m.fn) {
			m.fn = f // generics of one name share their methods, but each has its own default and signature
		}
		if m == nil && f.Fn == nil {
			panic(newNoMethodError(f.name, object))
		}
		return m
	}
	operands := c.args[:min(1, len(c.args))]
	if f.Group == "Ops" {
		operands = c.args
	}
	var selected *method
	for _, arg := range operands {
		object := value.Force(arg.Value)
		if !value.IsObject(object) {
			continue
		}
		// If both operands have a method, a closure takes precedence over a built-in.
		m := c.findMethod(f.name, f.Group, object, c.env)
		if m != nil && (selected == nil || m.fn.Type() < selected.fn.Type()) {
			selected = m
		}
	}
	return selected
}

// ApplyWithoutDispatch calls the default method of the generic built-in f, as ApplyAs calls a function.
func (in *Interp) ApplyWithoutDispatch(call *value.Call, f *Primitive, args []value.Arg, env *value.Env) value.Value {
	return in.apply(call, f, args, env, &method{generic: f.name}).Value()
}
