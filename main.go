// Chordal is an R-like prompt and script runner for graphical models.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/frontend/command"
)

const usage = `chordal: an R-like prompt and script runner for graphical models

Usage:
  chordal                            start the prompt, or run piped input
  chordal [OPTIONS] FILE [ARGS]      run a script (.R) or a notebook (.Rmd, .qmd)
  chordal [OPTIONS] -e EXPR [ARGS]   run an expression; -e may be repeated
  chordal render FILE                run FILE, and write it as a web page beside it
  chordal data PACKAGE               fetch the data sets of a CRAN package, or take them
                                     from its .tar.gz; CHORDAL_CRAN names another repository

Options:
  --echo           show the code and comments with the results
  --step           present FILE at the prompt: Enter runs each expression
  --keep-going     report each error and carry on; exit 1 if there was any
  --profile FILE   write a CPU profile for "go tool pprof"
  --version        print the version
  --help           print this text

At the prompt, demo() lists a course and ?name explains a function.
`

func main() { os.Exit(runCommandLine(os.Args[1:])) }

// runCommandLine carries out args, and returns the exit status.
func runCommandLine(args []string) int {
	if len(args) > 0 && args[0] == "data" {
		return runDataCommand(args[1:])
	}
	options, showVersion, err := parseFlags(args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		fmt.Print(usage)
		return 0
	case err != nil:
		fmt.Fprintf(os.Stderr, "chordal: %v; see chordal --help\n", err)
		return command.UsageErrorStatus
	case showVersion:
		fmt.Println("chordal", eval.Version)
		return 0
	}
	return command.Run(options)
}

func parseFlags(args []string) (options command.Options, showVersion bool, err error) {
	if len(args) > 0 && args[0] == "render" {
		options.Render, args = true, args[1:]
	}
	flags := flag.NewFlagSet("chordal", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.Func("e", "", func(code string) error {
		options.Expressions = append(options.Expressions, code)
		return nil
	})
	flags.StringVar(&options.ProfilePath, "profile", "", "")
	flags.BoolVar(&options.Echo, "echo", false, "")
	flags.BoolVar(&options.Step, "step", false, "")
	flags.BoolVar(&options.KeepGoing, "keep-going", false, "")
	flags.BoolVar(&showVersion, "version", false, "")
	err = flags.Parse(args)
	options.Args = flags.Args()
	if err == nil && options.Render {
		options.Args, err = parseTrailingFlags(flags)
	}
	if err == nil && (options.Render || options.Step) && (len(options.Args) == 0 || options.Expressions != nil) {
		err = errors.New("render and --step need a file")
	}
	return options, showVersion, err
}

// parseTrailingFlags parses the flags among the remaining arguments of flags, up to "--", and returns the other
// arguments.
func parseTrailingFlags(flags *flag.FlagSet) (positionalArgs []string, err error) {
	args, literalArgs := flags.Args(), []string{}
	i := slices.Index(args, "--")
	if i >= 0 {
		args, literalArgs = args[:i], args[i+1:]
	}
	for len(args) > 0 && err == nil {
		positionalArgs = append(positionalArgs, args[0])
		err = flags.Parse(args[1:])
		args = flags.Args()
	}
	return append(positionalArgs, literalArgs...), err
}

func runDataCommand(sources []string) int {
	if len(sources) == 0 || strings.HasPrefix(sources[0], "-") {
		fmt.Fprintln(os.Stderr, "chordal: data needs a package's name or tarball, as in: chordal data gRbase")
		return command.UsageErrorStatus
	}
	if err := command.InstallDataSets(sources); err != nil {
		fmt.Fprintln(os.Stderr, "chordal:", err)
		return 1
	}
	return 0
}
