package value

// A Layout numbers variables. All the frames of one function share one, so
// that its code finds a variable by number. Layouts only grow, which keeps
// the numbers that code has cached valid.
type Layout struct {
	numbers map[string]int
	names   []string
}

// NewLayout returns an empty layout with capacity for that many variables.
func NewLayout(capacity int) *Layout {
	return &Layout{numbers: make(map[string]int, capacity), names: make([]string, 0, capacity)}
}

// Name returns the name of the variable with the given number.
func (l *Layout) Name(number int) string { return l.names[number] }

// Len returns how many variables have a number.
func (l *Layout) Len() int { return len(l.names) }

// Find returns the number of a variable, or -1.
func (l *Layout) Find(name string) int {
	if i, ok := l.numbers[name]; ok {
		return i
	}
	return -1
}

// Add returns the number of a variable, and assigns one if it has none.
func (l *Layout) Add(name string) int {
	i := l.Find(name)
	if i >= 0 {
		return i
	}
	if l.numbers == nil {
		l.numbers = map[string]int{}
	}
	l.numbers[name], l.names = len(l.names), append(l.names, name)
	return len(l.names) - 1
}

// An Env is an environment. Slots may be shorter than its Layout; the
// variables past its end are unbound.
type Env struct {
	Header
	Parent *Env
	Layout *Layout
	Slots  []Slot
	Info   *EnvInfo // nil for most
	// Captured means that a function's frame may outlive its call.
	Captured bool
}

// EnvInfo holds the name and the locks of an environment that has any.
type EnvInfo struct {
	Name   string          // such as R_GlobalEnv
	Sealed bool            // no variable can be added
	Locked map[string]bool // these variables cannot be changed
	// Package is set for the environments of built-in packages, in which no variable can be changed.
	Package     string
	IsNamespace bool
	// MissingPackage is set for the placeholder of a package environment or namespace that a saved file names
	// and that is not built in.
	MissingPackage string
	// Active holds the functions of the active bindings of an environment that R saved.
	Active map[string]Value
	// Unevaluated maps each promise that was loaded unevaluated, or the expression in its place, to its environment.
	Unevaluated map[Value]*Env
}

// NewEnv returns an empty environment.
func NewEnv(parent *Env) *Env { return &Env{Parent: parent, Layout: &Layout{}} }

// EnvOf returns an environment that holds the named elements of a list. Of
// two with the same name, the first counts.
func EnvOf(list Value, parent *Env) *Env {
	env := NewEnv(parent)
	for _, field := range Fields(list) {
		if field.Name != "" && !env.Has(field.Name) {
			env.Set(field.Name, field.Value)
		}
	}
	return env
}

// Name returns the name of a top-level or attached environment, or "".
func (e *Env) Name() string {
	if e.Info == nil {
		return ""
	}
	return e.Info.Name
}

// PackageName returns the built-in package that e belongs to, or "".
func (e *Env) PackageName() string {
	if e.Info == nil {
		return ""
	}
	return e.Info.Package
}

// Slot returns the slot of a variable of e itself, without forcing it.
func (e *Env) Slot(name string) Slot {
	i := e.Layout.Find(name)
	if i >= 0 && i < len(e.Slots) {
		return e.Slots[i]
	}
	return Slot{}
}

// IsBound reports whether e itself binds the variable with the given number, which may be -1.
func (e *Env) IsBound(number int) bool {
	return uint(number) < uint(len(e.Slots)) && e.Slots[number].Tag != Unbound
}

// Has reports whether e itself has the variable.
func (e *Env) Has(name string) bool { return e.Slot(name).Tag != Unbound }

// Where returns the nearest of e and its ancestors that has the variable, or nil.
func (e *Env) Where(name string) *Env {
	var layout *Layout
	number := -1
	for ; e != nil; e = e.Parent {
		if e.Layout != layout { // the packages on the search path share one layout
			layout, number = e.Layout, e.Layout.Find(name)
		}
		if e.IsBound(number) {
			return e
		}
	}
	return nil
}

// GetOr returns a variable of e itself, forcing it, or else defaultValue.
func (e *Env) GetOr(name string, defaultValue Value) Value {
	switch s := e.Slot(name); s.Tag {
	case Unbound:
		return defaultValue
	case Omitted:
		return EmptyArg
	case Delayed:
		return Force(s.Ref)
	default:
		v := s.Value()
		Release(v)
		return v
	}
}

// Lookup returns a variable of e or of its nearest ancestor that has it.
func (e *Env) Lookup(name string) (Value, bool) {
	e = e.Where(name)
	if e == nil {
		return nil, false
	}
	return e.GetOr(name, nil), true
}

// BindingOf returns the slot of a variable that holds v. A promise stays lazy.
func BindingOf(v Value) Slot {
	if v.Type() == PromiseType {
		return Slot{Ref: v, Tag: Delayed}
	}
	return SlotOf(v)
}

// Set assigns a variable of e itself.
func (e *Env) Set(name string, v Value) { e.SetSlot(e.Layout.Add(name), BindingOf(v)) }

// Define is Set that ignores locks.
func (e *Env) Define(name string, v Value) { e.storeSlot(e.Layout.Add(name), BindingOf(v)) }

// SetSlot assigns the variable with number i.
func (e *Env) SetSlot(i int, s Slot) {
	if e.Info != nil {
		e.CheckUnlocked(i)
	}
	e.storeSlot(i, s)
}

func (e *Env) storeSlot(i int, s Slot) {
	if i >= len(e.Slots) {
		e.Slots = append(e.Slots, make([]Slot, i+1-len(e.Slots))...)
	}
	e.Slots[i] = s
}

// IsLocked reports whether e binds name and the binding cannot be changed.
func (e *Env) IsLocked(name string) bool {
	return e.Info != nil && (e.Info.Locked[name] || e.Info.Package != "" && e.Has(name))
}

// CheckUnlocked raises an error if the variable with number i cannot be set.
func (e *Env) CheckUnlocked(i int) {
	if e.Info == nil || !e.Info.Sealed && e.Info.Locked == nil {
		return
	}
	name := e.Layout.names[i]
	if e.IsLocked(name) {
		panic(Errorf("cannot change value of locked binding for '%s'", name))
	}
	if e.Info.Sealed && !e.Has(name) {
		panic(Errorf("cannot add bindings to a locked environment").Detailf(": it has no '%s'", name))
	}
}

// Remove unbinds a variable of e itself, and reports whether it was bound.
func (e *Env) Remove(name string) bool {
	wasBound := e.Has(name)
	if wasBound && e.Info != nil && e.Info.Sealed {
		panic(Errorf("cannot remove bindings from a locked environment"))
	}
	if wasBound {
		e.Slots[e.Layout.Find(name)] = Slot{}
	}
	return wasBound
}

// Names returns the variables of e itself, in a fixed order.
func (e *Env) Names() []string {
	names := []string{}
	for i, s := range e.Slots {
		if s.Tag != Unbound {
			names = append(names, e.Layout.names[i])
		}
	}
	return names
}

// Type implements Value.
func (*Env) Type() Type { return EnvironmentType }

// Len implements Value.
func (e *Env) Len() int { return len(e.Names()) }

// ShallowCopy implements Value.
func (e *Env) ShallowCopy() Value { return e }
