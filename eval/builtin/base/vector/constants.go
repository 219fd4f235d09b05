package vector

import (
	"strings"

	"chordal/eval"
	"chordal/eval/value"
)

var constantBuiltins = []eval.Builtin{
	{
		Name: "letters", Value: newStringsConstant("a b c d e f g h i j k l m n o p q r s t u v w x y z"),
		Help: "The 26 lower-case letters.", Example: `letters[1:3]`,
	},
	{
		Name: "LETTERS", Value: newStringsConstant("A B C D E F G H I J K L M N O P Q R S T U V W X Y Z"),
		Help: "The 26 capital letters.", Example: `LETTERS[1:3]`,
	},
	{
		Name: "month.name", Help: "The English names of the months.", Example: `month.name[1:3]`,
		Value: newStringsConstant(
			"January February March April May June July August September October November December"),
	},
	{
		Name: "month.abb", Value: newStringsConstant("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec"),
		Help: "The months' names in three letters.", Example: `month.abb[1:3]`,
	},
}

func newStringsConstant(text string) func() value.Value {
	return func() value.Value { return value.Of(strings.Fields(text)) }
}
