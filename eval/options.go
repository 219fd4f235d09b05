package eval

import (
	"chordal/eval/format"
	"chordal/eval/value"
)

func newDefaultOptions() *value.Env {
	defaults := format.DefaultOptions()
	return value.EnvOf(value.NewList(
		value.Named("digits", value.Int(defaults.Digits)),
		value.Named("scipen", value.Int(defaults.Scipen)),
		value.Named("width", value.Int(defaults.Width)),
		value.Named("max.print", value.Int(defaults.MaxEntries)),
		value.Named("warn", value.Int(0)),
		value.Named("OutDec", value.Str(".")),
		value.Named("verbose", value.Lgl(false)),
		value.Named("useFancyQuotes", value.Lgl(true)),
		value.Named("na.action", value.Str("na.omit")),
		value.Named("show.signif.stars", value.Lgl(true)),
		value.Named("contrasts", value.WithNames(value.Strs("contr.treatment", "contr.poly"), []string{
			"unordered", "ordered",
		})),
	), nil)
}

// Option is R's getOption.
func (in *Interp) Option(name string) value.Value { return in.Options.GetOr(name, value.Null) }

// SetOption sets an option, or removes it if v is NULL.
func (in *Interp) SetOption(name string, v value.Value) {
	in.Options.Set(name, v)
	if v == value.Null {
		in.Options.Remove(name)
	}
	in.publishScipen()
}

func (in *Interp) publishScipen() { value.SetScipen(in.readIntOption("scipen", 0)) }

func (in *Interp) readIntOption(name string, defaultValue int) int {
	s := in.Options.Slot(name)
	if s.IsUnboxed() {
		return int(s.Num)
	}
	return defaultValue
}

// Format returns the current printing options.
func (in *Interp) Format() format.Options {
	o := format.DefaultOptions()
	o.Digits, o.Scipen = in.readIntOption("digits", o.Digits), in.readIntOption("scipen", o.Scipen)
	o.Width, o.MaxEntries = in.readIntOption("width", o.Width), in.readIntOption("max.print", o.MaxEntries)
	o.FoldNotes = in.isTerminalOutput()
	if point, ok := in.Option("OutDec").(*value.Character); ok && point.Len() == 1 && point.V[0] != "." {
		o.DecimalMark = point.V[0]
	}
	return o
}
