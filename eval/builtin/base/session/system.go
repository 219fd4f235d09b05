package session

import (
	"os"
	"runtime"
	"strings"
	"time"

	"chordal/eval"
	"chordal/eval/builtin/internal/fileargs"
	"chordal/eval/value"
)

var systemBuiltins = []eval.Builtin{
	{
		Name: "quit", Aliases: []string{"q"},
		Params: `save = c("default", "yes", "no", "ask"), status = 0, runLast = TRUE`, Fn: quitSession,
		Help: `Ends the session with an exit status. With save = "yes" it first saves the workspace to .RData, ` +
			`or to a numbered file if .RData holds a workspace that was not loaded. The prompt asks whether to save ` +
			`with "ask", and by default if there are unsaved objects.`,
		Example: `if (FALSE) quit(status = 1) # would end the session`,
	},
	{
		Name: "commandArgs", Params: "trailingOnly = FALSE", Fn: func(c *eval.Call) value.Value {
			if c.Bool("trailingOnly") {
				return value.Of(c.ScriptArgs)
			}
			return value.Of(c.Args)
		},
		Help:    "Returns the command line, or only the script's own arguments.",
		Example: `commandArgs(trailingOnly = TRUE)`,
	},
	{
		Name: "interactive", Fn: func(c *eval.Call) value.Value { return value.Lgl(c.Interactive) },
		Help: "Tests whether the session is interactive.", Example: `interactive()`,
	},
	{
		Name: "Sys.getenv", Params: `x = NULL, unset = "", names = NA`, Fn: getEnvironmentVariables,
		Help: "Returns environment variables of the operating system.", Example: `Sys.getenv("CHORDAL_DATA", "none")`,
	},
	{
		Name: "Sys.setenv", Params: "...", Fn: func(c *eval.Call) value.Value {
			return c.Invisible(value.Lgls(value.Map(c.Dots(), func(a value.Arg) bool {
				return os.Setenv(a.Name, strings.Join(value.Labels(a.Value), "")) == nil
			})...))
		},
		Help: "Sets environment variables of the operating system.", Example: `Sys.setenv(COURSE = "graphs")
Sys.getenv("COURSE")`,
	},
	{
		Name: "Sys.setlocale", Aliases: []string{"Sys.getlocale"}, Params: `category = "LC_ALL", locale = ""`,
		Inert: "category", Fn: func(c *eval.Call) value.Value {
			const fixedLocale = "en_US.UTF-8"
			locale := c.String("locale")
			if locale != "" && !strings.HasPrefix(strings.ToLower(locale), "en") {
				c.Warnf("the locale stays %s, the only one provided", fixedLocale)
			}
			return value.Str(fixedLocale)
		},
		Help: "Returns the locale, which is always English with UTF-8.", Example: `Sys.getlocale()`,
	},
	{
		Name: "Sys.sleep", Params: "time", Fn: func(c *eval.Call) value.Value {
			value.Check(c.Flush())
			select {
			case <-time.After(time.Duration(min(c.Float("time"), 1e9) * float64(time.Second))):
			case <-c.Context().Done():
				c.CheckInterrupt()
			}
			return c.Invisible(value.Null)
		},
		Help: "Waits for a number of seconds.", Example: `Sys.sleep(0.001)`,
	},
	{
		Name: "proc.time", Fn: func(c *eval.Call) value.Value { return measureTimesSince(c.Started, 0, 0) },
		Help: "Returns the processor time and the elapsed time, in seconds.", Example: `proc.time()[["elapsed"]] >= 0`,
	},
	{
		Name: "system.time", Params: "expr, gcFirst = TRUE", Lazy: true, Fn: func(c *eval.Call) value.Value {
			if c.Bool("gcFirst") {
				runtime.GC()
			}
			user, system := readProcessorTimes()
			start := time.Now()
			c.Arg("expr")
			return measureTimesSince(start, user, system)
		},
		Help:    "Evaluates code and returns its processor and elapsed time in seconds.",
		Example: `seconds <- system.time(for (i in 1:1000) i)`,
	},
	{
		Name: "print.proc_time", Params: "x, ...", Inert: "...", Fn: func(c *eval.Call) value.Value {
			seconds := value.Map(c.Floats("x")[:min(3, c.Object("x", "proc_time").Len())], func(s float64) float64 {
				return value.Round(s, 3)
			})
			c.Print(value.SetAttr(value.Of(seconds), "names", value.Strs("user", "system", "elapsed")))
			return c.Invisible(c.Arg("x"))
		},
		Help: "Prints processor and elapsed times.", Example: `proc.time()`,
	},
	{
		Name: "gc", Params: "verbose = FALSE, reset = FALSE, full = TRUE", Inert: "verbose reset full",
		Fn: func(c *eval.Call) value.Value {
			runtime.GC()
			return c.Invisible(value.Null)
		},
		Help: "Runs the garbage collector.", Example: `gc()`,
	},
	{
		Name: "flush.console", Package: "utils", Fn: func(c *eval.Call) value.Value {
			value.Check(c.Flush())
			return c.Invisible(value.Null)
		},
		Help: "Flushes buffered output.", Example: `flush.console()`,
	},
	{
		Name: "Sys.info", Fn: getSystemInfo,
		Help: "Lists the names of the operating system, the computer and its processor.", Example: `names(Sys.info())`,
	},
	{
		Name: "Sys.getpid", Fn: func(*eval.Call) value.Value { return value.Int(os.Getpid()) },
		Help: "Returns the process ID.", Example: `Sys.getpid() > 0`,
	},
	{
		Name: "Sys.unsetenv", Params: "x", Fn: func(c *eval.Call) value.Value {
			return c.Invisible(value.Lgls(value.Map(c.Strings("x"), func(name string) bool {
				return os.Unsetenv(name) == nil
			})...))
		},
		Help: "Removes environment variables of the operating system.", Example: `Sys.unsetenv("COURSE")`,
	},
	{
		Name: "detectCores", Package: "parallel", Params: "all.tests = FALSE, logical = TRUE",
		Inert: "all.tests logical", Fn: func(*eval.Call) value.Value { return value.Int(runtime.NumCPU()) },
		Help: "Counts the processor's cores.", Example: `detectCores() >= 1`,
	},
}

func getEnvironmentVariables(c *eval.Call) value.Value {
	names, unset := c.Strings("x"), c.Strings("unset")
	if len(unset) != 1 {
		panic(c.NewArgumentError("unset", "one string, or NA"))
	}
	if len(names) == 0 {
		names = value.SortStrings(value.Map(os.Environ(), func(entry string) string {
			name, _, _ := strings.Cut(entry, "=")
			return name
		}))
	}
	values := value.Of(value.Map(names, func(name string) string {
		if text, ok := os.LookupEnv(name); ok {
			return text
		}
		return unset[0]
	}))
	if c.Has("names") && c.Bool("names") || !c.Has("names") && len(names) > 1 {
		return value.WithNames(values, names)
	}
	return values
}

func measureTimesSince(start time.Time, userBefore, systemBefore time.Duration) value.Value {
	elapsed := time.Since(start)
	user, system := readProcessorTimes()
	seconds := value.Of([]float64{
		(user - userBefore).Seconds(), (system - systemBefore).Seconds(), elapsed.Seconds(), 0, 0,
	})
	return value.WithClass(value.WithNames(seconds, []string{
		"user.self", "sys.self", "elapsed", "user.child", "sys.child",
	}), "proc_time")
}

func getSystemInfo(*eval.Call) value.Value {
	system := strings.ToUpper(runtime.GOOS[:1]) + runtime.GOOS[1:]
	return value.WithNames(value.Strs(system, value.Must(os.Hostname()), runtime.GOARCH), []string{
		"sysname", "nodename", "machine",
	})
}

func quitSession(c *eval.Call) value.Value {
	save := c.Choice("save")
	if save == "default" && c.Interactive && fileargs.HasUnsavedObjects(c) {
		save = "ask"
	}
	for save == "ask" && c.Interactive {
		answer := value.AsStrings(c.Invoke("readline", value.Str("Save workspace image? [y/n/c]: ")))[0]
		switch strings.ToLower(answer) {
		case "y", "yes":
			save = "yes"
		case "n", "no":
			save = "no"
		case "c", "cancel", "": // end of input also yields an empty answer
			return c.Invisible(value.Null)
		}
	}
	exitHook := c.FindFunction(".Last", c.Global)
	if exitHook != nil && c.Bool("runLast") {
		c.Apply(exitHook)
	}
	if save == "yes" {
		fileargs.SaveWorkspace(c)
	}
	panic(&eval.Quit{Status: c.Int("status")})
}
