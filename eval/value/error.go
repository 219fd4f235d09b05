package value

import "fmt"

// An Error is an R error raised from Go. The evaluator adds the call and the
// source position when it recovers one.
type Error struct {
	Message string
	Class   string // the condition's class, where R has one other than simpleError
	// Detail is printed after Message. conditionMessage omits it, so that scripts receive R's wording.
	Detail string
}

func (e *Error) Error() string { return e.Message + e.Detail }

// Detailf sets the error's Detail, and returns the error.
func (e *Error) Detailf(format string, args ...any) *Error {
	e.Detail = fmt.Sprintf(format, args...)
	return e
}

// Errorf returns an Error with a formatted message, for use with panic.
func Errorf(format string, args ...any) *Error {
	return &Error{Message: fmt.Sprintf(format, args...)}
}

// Check raises err as an R error, unless it is nil.
func Check(err error) {
	if err != nil {
		panic(&Error{Message: err.Error()})
	}
}

// Must returns result, or raises err as an R error if it is not nil.
func Must[T any](result T, err error) T {
	Check(err)
	return result
}

// A Warner receives the warnings of an operation.
type Warner interface {
	Warnf(format string, args ...any)
}
