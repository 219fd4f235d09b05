// Package command carries out a parsed command line: it creates a session, and
// runs the prompt, a script or a notebook in it.
package command

import (
	"fmt"
	"os"
	"runtime/pprof"
	"strings"
	_ "time/tzdata" // Windows and minimal containers have no time zone database

	"golang.org/x/term"

	"chordal/eval"
	"chordal/eval/frontend/console"
	"chordal/eval/frontend/notebook"
	"chordal/eval/frontend/session"
	"chordal/lang"
)

// UsageErrorStatus is the exit status for an invalid command line.
const UsageErrorStatus = 2

// Options are the flags and arguments of the command line.
type Options struct {
	Expressions []string // the code of each -e flag
	Args        []string // a file name, unless there are Expressions, then the script's arguments
	ProfilePath string   // "" disables CPU profiling

	Echo, Step, KeepGoing, Render bool
}

// ListModules returns the modules that the front ends add to a session.
func ListModules() []*eval.Module { return []*eval.Module{notebook.Module, console.Module} }

// Run runs the code or the prompt that options select, and returns the exit status.
func Run(options Options) int {
	if options.ProfilePath != "" {
		if err := startProfile(options.ProfilePath); err != nil {
			fmt.Fprintf(os.Stderr, "chordal: cannot write the profile: %v\n", err)
			return UsageErrorStatus
		}
		defer pprof.StopCPUProfile()
	}
	document, scriptArgs, err := loadDocument(options)
	config := eval.Config{
		Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr, Args: os.Args, ScriptArgs: scriptArgs,
		Modules:     ListModules(),
		Terminal:    isTerminal(os.Stdout) && !options.Render,
		Interactive: document == nil || options.Step && isTerminal(os.Stdin),
	}
	var page notebook.Page
	if options.Render {
		config.Stdout = &page
	}
	status := console.NewStatus(&config)
	s := session.New(config)
	s.ClaimProcess()
	console.ConnectTerminal(s.Interp)
	switch {
	case err != nil:
	case config.Interactive:
		err = console.Run(s, status, document)
	default:
		stopStatus := status.Watch(s.Interp)
		if options.Render {
			err = page.Render(s, document, options.KeepGoing)
		} else {
			err = notebook.Run(s, document, notebook.Options{
				Echo: options.Echo || options.Step, KeepGoing: options.KeepGoing,
				Highlight: console.NewHighlighter(s.Interp),
			})
		}
		stopStatus()
	}
	return s.Shutdown(err)
}

func startProfile(path string) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	return pprof.StartCPUProfile(file)
}

// loadDocument returns the document that options select, or nil for the prompt,
// and the arguments for its code.
func loadDocument(options Options) (*notebook.Document, []string, error) {
	switch {
	case options.Expressions != nil:
		return notebook.FromScript(&lang.Source{Name: "-e", Text: strings.Join(options.Expressions, "\n")}),
			options.Args, nil
	case len(options.Args) > 0:
		document, err := notebook.Open(options.Args[0])
		return document, options.Args[1:], err
	case isTerminal(os.Stdin):
		return nil, nil, nil
	}
	source, err := lang.Read("stdin", os.Stdin)
	return notebook.FromScript(source), nil, err
}

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }
