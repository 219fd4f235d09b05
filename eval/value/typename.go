package value

import (
	"slices"
	"strings"
)

// The functions that are primitive in R. All other built-ins are closures in R.
const (
	specialFunctions = `if for while repeat break next return function quote switch substitute missing on.exit call
		expression UseMethod { <- <<- = && || ~ [ [[ $ @ [<- [[<- $<- :: ::: log rep round signif forceAndCall`
	primitiveFunctions = `( + - * / ^ %% %/% %*% == != < <= > >= ! & | : c list length length<- names names<- dim
		dim<- dimnames dimnames<- levels<- attr attr<- attributes attributes<- class class<- oldClass oldClass<-
		unclass environment<- storage.mode<- invisible nargs abs sign sqrt exp expm1 log1p log2 log10 floor ceiling
		trunc cos sin tan acos asin atan cosh sinh tanh acosh asinh atanh gamma lgamma digamma trigamma cumsum
		cumprod cummax cummin sum prod min max range all any Re Im Mod Arg Conj crossprod tcrossprod as.numeric
		as.double as.integer as.logical as.character as.complex as.raw as.call as.environment anyNA nzchar xtfrm
		is.na is.nan is.finite is.infinite is.null is.numeric is.double is.integer is.logical is.character
		is.complex is.raw is.list is.function is.environment is.symbol is.name is.call is.language is.expression
		is.atomic is.recursive is.object is.matrix is.array seq_len seq_along seq.int globalenv baseenv emptyenv
		proc.time ...length ...elt ...names interactive .Call .class2 cospi sinpi tanpi enc2native enc2utf8
		is.pairlist isS4`
)

// TypeName is R's typeof.
func TypeName(v Value) string {
	f, ok := v.(Builtin)
	switch {
	case !ok || slices.Contains(strings.Fields(primitiveFunctions), f.Name()):
		return v.Type().String()
	case slices.Contains(strings.Fields(specialFunctions), f.Name()):
		return "special"
	}
	return ClosureType.String()
}

// ParseVectorType returns the vector type that name, such as "numeric", denotes.
func ParseVectorType(name string) (Type, bool) {
	for t := RawType; t <= ExpressionType; t++ {
		if t.String() == name {
			return t, true
		}
	}
	return DoubleType, name == "numeric"
}
