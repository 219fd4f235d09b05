package session

import (
	"chordal/eval"
	"chordal/eval/value"
)

var optionBuiltins = []eval.Builtin{
	{
		Name: "options", Params: "...", Fn: getOrSetOptions,
		Help: "Sets or lists options, and returns their old values.\n\n" +
			"Those that chordal reads include digits, scipen, width, max.print, warn, contrasts and na.action.",
		Example: "old <- options(digits = 3)\n22 / 7\noptions(old)",
	},
	{
		Name: "getOption", Params: "x, default = NULL",
		Fn:   func(c *eval.Call) value.Value { return c.Options.GetOr(c.String("x"), c.Arg("default")) },
		Help: "Returns one option.", Example: `getOption("digits")`,
	},
}

func getOrSetOptions(c *eval.Call) value.Value {
	requests := c.Dots()
	if len(requests) == 0 {
		requests = value.Fields(value.Of(value.SortStrings(c.Options.Names())))
	} else if len(requests) == 1 && requests[0].Name == "" && !value.IsAtomic(requests[0].Value) {
		requests = value.Fields(requests[0].Value)
	}
	var previousValues []value.Arg
	for _, request := range requests {
		name := request.Name
		if name == "" && (request.Value.Type() != value.CharacterType || request.Value.Len() != 1) {
			panic(value.Errorf("an option must be given as name = value, or queried by name"))
		}
		if name == "" {
			name = value.AsStrings(request.Value)[0]
		}
		previousValues = append(previousValues, value.Named(name, c.Option(name)))
		if request.Name != "" {
			setOption(c, name, request.Value)
			c.Invisible(value.Null)
		}
	}
	return value.NewList(previousValues...)
}

func setOption(c *eval.Call, name string, v value.Value) {
	checkRange := func(minValue, maxValue float64) value.Value {
		if !value.IsNumeric(v) || v.Len() != 1 ||
			!(value.AsDoubles(v)[0] >= minValue && value.AsDoubles(v)[0] <= maxValue) {
			panic(value.Errorf("invalid '%s' parameter, allowed %.0f...%.0f", name, minValue, maxValue))
		}
		return value.Of(value.AsInt32s(v))
	}
	switch name {
	case "digits":
		v = checkRange(0, 22)
	case "width":
		v = checkRange(10, 10000)
	case "max.print":
		v = checkRange(1, value.MaxLength)
	case "scipen", "warn":
		v = checkRange(-1e9, 1e9)
	case "OutDec":
		if v.Type() != value.CharacterType || v.Len() != 1 {
			panic(value.Errorf("invalid value for 'OutDec': it must be one string"))
		}
	}
	c.SetOption(name, v)
}
