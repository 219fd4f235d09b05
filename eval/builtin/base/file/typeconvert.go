package file

import (
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/fileargs"
	"chordal/eval/io/delimited"
	"chordal/eval/value"
)

var typeConvertBuiltins = []eval.Builtin{
	{
		Name: "type.convert", Package: "utils", Generic: eval.S3, Fn: func(c *eval.Call) value.Value {
			if !c.Has("as.is") {
				c.Warnf("'as.is' should be specified by the caller; using TRUE")
			}
			return convertTypes(c, c.Vector("x"))
		},
		Params: `x, na.strings = "NA", as.is = TRUE, dec = ".", numerals = c("allow.loss", "warn.loss", "no.loss"), ` +
			`tryLogical = TRUE, ...`,
		Unsupported: "...",
		Help:        "Converts strings to the narrowest type that represents them, as read.table does for a column.",
		Example:     `type.convert(c("1", "2", "NA"), as.is = TRUE)`,
	},
}

func readConverterArgs(c *eval.Call) delimited.Converter {
	return delimited.Converter{
		Decimal: fileargs.ReadByteArg(c, "dec"), NAStrings: value.Map(c.Strings("na.strings"), value.FormatNAString),
		NoLogical: !c.Bool("tryLogical"), KeepExact: c.Choice("numerals") == "no.loss",
	}
}

func convertText(c *eval.Call, converter delimited.Converter, fields []string) value.Vector {
	column := converter.Convert(fields)
	if column.Type() == value.DoubleType && c.Choice("numerals") == "warn.loss" {
		i := slices.IndexFunc(fields, delimited.LosesPrecision)
		if i >= 0 {
			c.Warnf("accuracy loss in conversion from %q to numeric", fields[i])
		}
	}
	return column
}

func convertTypes(c *eval.Call, x value.Value) value.Value {
	if list, ok := x.(*value.List); ok {
		return value.WithAttrsOf(value.Of(value.Map(list.V, func(element value.Value) value.Value {
			return convertTypes(c, element)
		})), x)
	}
	result := convertText(c, readConverterArgs(c), value.Labels(x))
	if result.Type() == value.CharacterType && !c.Bool("as.is") {
		return value.AsFactor(result)
	}
	if value.Dim(x) == nil {
		return result
	}
	return value.WithShapeOf(result, x)
}
