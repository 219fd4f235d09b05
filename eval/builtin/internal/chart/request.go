// Package chart holds the code common to the plotting built-ins: graphical arguments, the current device,
// panels, styles and the basic chart types.
package chart

import (
	"strings"

	"chordal/eval"
	"chordal/eval/value"
	"chordal/stats/special"
)

// A Request is a call of a drawing function. R passes most graphical arguments through `...`, so its
// accessors read those and the formal arguments alike. They see only the arguments that the caller supplied,
// not the defaults in the signature.
type Request struct {
	*eval.Call
	*DeviceState
	ChartArgs   map[string]value.Value // values or promises; nil for a formal argument
	dotNames    []string               // of the named arguments in `...`
	isRead      map[string]bool
	UnnamedArgs []value.Arg
}

// cosmeticArguments lists the arguments that may remain unread without a warning, because they affect only
// appearance.
const cosmeticArguments = " adj ann ask asp axes bg bty cex cex.axis cex.lab cex.main cex.sub col col.axis col.lab " +
	"col.main col.sub" +
	" crt family fg font font.axis font.lab font.main font.sub lab las lend lheight ljoin lmitre lty lwd mgp mkh " +
	"pch srt" +
	" tck tcl xaxp xaxs xaxt yaxp yaxs yaxt xpd xlab ylab main sub frame frame.plot density angle border mar mai " +
	"margin margins pty" +
	" vfont xgap.axis ygap.axis useRaster verbose warn.unused "

// WrapDrawing returns a built-in that calls draw and makes its result invisible.
func WrapDrawing(draw func(r *Request) value.Value) func(*eval.Call) value.Value {
	return func(c *eval.Call) value.Value { return c.Invisible(WrapComputation(draw)(c)) }
}

// WrapComputation returns a built-in that calls compute. Like R, it warns of each named argument in `...`
// that was not read.
func WrapComputation(compute func(r *Request) value.Value) func(*eval.Call) value.Value {
	return func(c *eval.Call) value.Value {
		r := &Request{
			Call: c, DeviceState: LoadDeviceState(c), ChartArgs: map[string]value.Value{}, isRead: map[string]bool{},
		}
		for _, dot := range c.LazyDots() {
			if dot.Name == "" {
				r.UnnamedArgs = append(r.UnnamedArgs, dot)
			} else {
				r.ChartArgs[dot.Name] = dot.Value
			}
		}
		for _, arg := range c.MatchedCall().Args {
			_, isInDots := r.ChartArgs[arg.Name]
			if isInDots {
				r.dotNames = append(r.dotNames, arg.Name)
			} else if arg.Name != "" && c.Has(arg.Name) {
				r.ChartArgs[arg.Name] = nil
			}
		}
		result := compute(r)
		for _, name := range r.dotNames {
			if !r.isRead[name] && !strings.Contains(cosmeticArguments, " "+name+" ") {
				c.Warnf("%q is not a graphical parameter", name)
			}
		}
		return result
	}
}

// ChartOption returns the argument name if the caller supplied it, or Null.
func (r *Request) ChartOption(name string) value.Value {
	arg, isSupplied := r.ChartArgs[name]
	switch r.isRead[name] = true; {
	case !isSupplied:
		return value.Null
	case arg == nil:
		return r.Arg(name)
	}
	return value.Force(arg)
}

// HasOption reports whether the caller supplied a non-empty argument name.
func (r *Request) HasOption(name string) bool { return r.ChartOption(name).Len() > 0 }

// lookupSetting returns the argument name or, if that is empty, the graphical parameter name.
func (r *Request) lookupSetting(name string) value.Value {
	v := r.ChartOption(name)
	if v.Len() > 0 || r.lookupPar(name) == value.Null {
		return v
	}
	return r.lookupPar(name)
}

// SetDefault sets the argument name to v if it is missing or NULL.
func (r *Request) SetDefault(name string, v value.Value) {
	if r.ChartOption(name) == value.Null {
		r.ChartArgs[name] = v
	}
}

// Alias uses the argument name as the default of the argument target.
func (r *Request) Alias(name, target string) {
	v := r.ChartOption(name)
	if v != value.Null {
		r.SetDefault(target, v)
	}
}

// IgnoreArguments marks the cosmetic arguments in names, a space-separated list, as read.
func (r *Request) IgnoreArguments(names string) {
	for name := range strings.FieldsSeq(names) {
		r.isRead[name] = true
	}
}

// WithArguments returns a request for one component of a chart, whose only options are args.
func (r *Request) WithArguments(args ...value.Arg) *Request {
	subrequest := &Request{
		Call: r.Call, DeviceState: r.DeviceState, ChartArgs: map[string]value.Value{}, isRead: map[string]bool{},
	}
	for _, arg := range args {
		subrequest.ChartArgs[arg.Name] = arg.Value
	}
	return subrequest
}

// NewValueError returns the error for a value v of the argument name that does not meet expectation.
func NewValueError(name, expectation string, v value.Value) *value.Error {
	return value.Errorf("'%s' must be %s, not %s", name, expectation, eval.Describe(v))
}

// AsNumbers returns the elements of v, the argument name. A factor yields its codes, as in R's graphics.
func AsNumbers(name string, v value.Value) []float64 {
	if v != value.Null && !value.IsNumeric(v) && !value.IsFactor(v) {
		panic(NewValueError(name, "numeric", v))
	}
	return value.AsDoubles(v)
}

// Numbers returns the argument or graphical parameter name, or else defaultValue.
func (r *Request) Numbers(name string, defaultValue ...float64) []float64 {
	v := r.lookupSetting(name)
	if v.Len() > 0 {
		return AsNumbers(name, v)
	}
	return defaultValue
}

// NonEmptyNumbers is Numbers for an argument that must not be a zero-length vector.
func (r *Request) NonEmptyNumbers(name string, defaultValue ...float64) []float64 {
	v := r.ChartOption(name)
	if v != value.Null && v.Len() == 0 {
		panic(NewValueError(name, "one or more numbers", v))
	}
	return r.Numbers(name, defaultValue...)
}

// Number returns the first element of the argument or graphical parameter name if it is finite, or else defaultValue.
func (r *Request) Number(name string, defaultValue float64) float64 {
	x := r.Numbers(name, defaultValue)[0]
	if special.IsFinite(x) {
		return x
	}
	return defaultValue
}

// FiniteNumber is Number for an argument where NA is an error instead of selecting defaultValue.
func (r *Request) FiniteNumber(name string, defaultValue float64) float64 {
	v := r.ChartOption(name)
	if v == value.Null {
		return defaultValue
	}
	numbers := AsNumbers(name, v)
	if len(numbers) == 1 && special.IsFinite(numbers[0]) {
		return numbers[0]
	}
	panic(NewValueError(name, "one finite number", v))
}

// Flag returns the logical argument or graphical parameter name, or else defaultValue.
func (r *Request) Flag(name string, defaultValue bool) bool {
	v := r.lookupSetting(name)
	if v == value.Null {
		return defaultValue
	}
	// xpd = NA disables clipping, as TRUE does
	if !value.IsAtomic(v) || v.Len() != 1 || value.AsBools(v)[0] == value.NABool && name != "xpd" {
		panic(NewValueError(name, "TRUE or FALSE", v))
	}
	return value.AsBools(v)[0] != value.False
}

// StringOption returns the argument or graphical parameter name as a string, or else defaultValue.
func (r *Request) StringOption(name, defaultValue string) string {
	v := r.lookupSetting(name)
	if v == value.Null {
		return defaultValue
	}
	if !value.IsAtomic(v) || v.Len() == 0 {
		panic(NewValueError(name, "a string", v))
	}
	return value.Labels(v)[0]
}

// ChooseOption returns the element of choices that the argument name partially matches. The default is the
// first.
func (r *Request) ChooseOption(name string, choices ...string) string {
	text := r.StringOption(name, choices[0])
	i := value.PartialMatch(text, choices)
	if i >= 0 {
		return choices[i]
	}
	panic(
		value.Errorf("'%s' should be one of ‘%s’%s", name, strings.Join(choices, "’, ‘"),
			value.SuggestName(text, choices)))
}

// LabelOption returns the argument name formatted as labels, or else defaultValue.
func (r *Request) LabelOption(name string, defaultValue ...string) []string {
	v := r.ChartOption(name)
	if v.Len() > 0 {
		return r.RunInterruptible(v.Len()*eval.FormatStepsPerElement, func() []string { return FormatLabels(v) })
	}
	return defaultValue
}
