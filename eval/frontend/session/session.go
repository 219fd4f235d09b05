// Package session provides the operations that all front ends share: executing
// code, completing and inspecting names, capturing figures, and reading the
// user's input. It is independent of terminals and line editors.
package session

import (
	"errors"

	"chordal/eval"
	"chordal/eval/builtin"
)

// A Session is an interpreter with all built-in modules. It writes results to
// Stdout, and messages and warnings to Stderr. Only Interrupt may be called from
// another goroutine.
type Session struct {
	*eval.Interp
	inputHandler InputHandler // nil if the front end cannot read input
}

// New returns a Session with an empty workspace. config.Modules lists only the
// front end's modules, which are defined after the built-in ones.
func New(config eval.Config) *Session {
	config.Modules = append(builtin.Modules(), config.Modules...)
	return FromInterp(eval.New(config))
}

// FromInterp returns the Session of in, for use in a built-in.
func FromInterp(in *eval.Interp) *Session {
	s := in.State[Session]()
	s.Interp = in
	return s
}

// Shutdown reports err, the result of the front end's run, then closes s and
// returns the exit status for the process.
func (s *Session) Shutdown(err error) int {
	runStatus := s.reportExitStatus(err)
	return max(runStatus, s.reportExitStatus(s.Close()))
}

// reportExitStatus returns the exit status for err, and reports err unless it
// is nil or an *eval.Quit.
func (s *Session) reportExitStatus(err error) int {
	if err == nil {
		return 0
	}
	if quit, ok := errors.AsType[*eval.Quit](err); ok {
		return quit.Status
	}
	s.Report(err)
	return 1
}
