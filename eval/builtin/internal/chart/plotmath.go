package chart

import (
	"strings"

	"chordal/eval/value"
)

// FormatLabels returns the text to draw for each element of v. NA becomes "", and an expression is formatted
// as mathematics within the limits of Unicode text.
func FormatLabels(v value.Value) []string {
	if value.IsLanguage(v) {
		return []string{formatMath(v)}
	}
	if v.Type() != value.ListType && v.Type() != value.ExpressionType {
		return value.Map(value.Labels(v), func(label string) string {
			return strings.TrimPrefix(label, value.NAString)
		})
	}
	return value.Map(value.AsList(value.AsVector(v)), func(element value.Value) string {
		return strings.Join(FormatLabels(element), " ")
	})
}

const (
	greekNames = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho varsigma " +
		"sigma tau upsilon phi chi psi omega"
	mathSymbols = " infinity ∞ degree ° partialdiff ∂ nabla ∇ ldots … cdots ⋯ == = != ≠ <= ≤ >= ≥ - − %+-% ± %*% × " +
		"%.% · %~~% ≈ %~% ∼ %in% ∈ %->% → %<-% ← %<->% ↔ %prop% ∝ %subset% ⊂ "
)

func translateMathSymbol(name string) string {
	for i, letterName := range strings.Fields(greekNames) {
		if name == letterName {
			return string('α' + rune(i))
		} else if name == strings.ToUpper(letterName[:1])+letterName[1:] {
			return strings.ToUpper(string('α' + rune(i)))
		}
	}
	for pairs := strings.Fields(mathSymbols); len(pairs) > 0; pairs = pairs[2:] {
		if pairs[0] == name {
			return pairs[1]
		}
	}
	return name
}

func formatMath(v value.Value) string {
	call, isCall := v.(*value.Call)
	if symbol, ok := v.(*value.Symbol); ok {
		return translateMathSymbol(symbol.Name)
	} else if !isCall {
		return strings.Join(FormatLabels(v), " ")
	}
	name, operands := call.Name(), value.Map(call.Args, func(arg value.Arg) string { return formatMath(arg.Value) })
	concatenation := strings.Join(operands, "")
	switch name {
	case "paste", "*", "{", "bold", "italic", "plain", "bolditalic", "group":
		return concatenation
	case "~":
		return strings.Join(operands, " ")
	case "list":
		return strings.Join(operands, ", ")
	case "atop":
		return strings.Join(operands, "\n")
	case "frac", "over", "/":
		return strings.Join(operands, "/")
	case "(":
		return "(" + concatenation + ")"
	case "sqrt":
		return "√" + concatenation
	case "hat", "widehat":
		return concatenation + "\u0302"
	case "bar":
		return concatenation + "\u0304"
	case "tilde":
		return concatenation + "\u0303"
	}
	isOperator := name != "" && strings.ContainsAny(name[:1], "%+-=<>!|")
	switch {
	case name == "^" && len(operands) == 2:
		return operands[0] + formatScript(operands[1], "0123456789+−()inT", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁱⁿᵀ", "^")
	case name == "[" && len(operands) == 2:
		return operands[0] + formatScript(operands[1], "0123456789+−()aehijklmnoprstuvx",
			"₀₁₂₃₄₅₆₇₈₉₊₋₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", "_")
	case isOperator && len(operands) == 1:
		return translateMathSymbol(name) + concatenation
	case isOperator:
		return strings.Join(operands, " "+translateMathSymbol(name)+" ")
	}
	return formatMath(call.Fn) + "(" + strings.Join(operands, ", ") + ")"
}

// formatScript converts text to a superscript or subscript by mapping baseCharacters to scriptCharacters. If
// a character has no mapping, it returns text after prefix.
func formatScript(text, baseCharacters, scriptCharacters, prefix string) string {
	if strings.Trim(text, baseCharacters) != "" {
		return prefix + text
	}
	return strings.Map(func(character rune) rune {
		return []rune(scriptCharacters)[len([]rune(baseCharacters[:strings.IndexRune(baseCharacters, character)]))]
	}, text)
}
