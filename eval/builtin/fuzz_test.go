package builtin_test

import (
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"chordal/eval"
	"chordal/eval/builtin"
	"chordal/eval/builtin/casetest"
	"chordal/eval/value"
	"chordal/lang"
)

// excludedBuiltins lists the built-ins that exit, block, or have effects outside the interpreter.
var excludedBuiltins = []string{
	"quit", "Sys.sleep", "Sys.setenv", "Sys.unsetenv", "setwd", "install.packages", "download.file", "gc", "example",
	"demo",
}

// fixtures defines the composite elements of invalidValues. Each is evaluated on first use.
var fixtures = mustParseAll("", `{
delayedAssign(".frame", data.frame(a = c(1, 2, NA), b = c("u", "v", "u")))
delayedAssign(".table", as.table(array(1:8, c(2, 2, 2), list(a = 1:2, b = 1:2, c = 1:2))))
delayedAssign(".graph", ug(~ a:b + b:c))
delayedAssign(".model", lm(y ~ x, data.frame(x = 1:4, y = c(1, 3, 2, 5))))
set.seed(1)
}`)[0]

// invalidValues holds expressions to substitute for any argument.
var invalidValues = mustParseAll("",
	`NULL`, `NA`, `NA_character_`, `NaN`, `numeric()`, `character()`, `list()`, `""`, `"a"`, `TRUE`, `0`, `1`, `-1`,
	`2.5`, `7L`, `1e12`, `1e5`, `Inf`, `1i`,
	`c(1, NA, 3)`, `c(-1, 0, 2)`, `c(a = 1, b = 2)`, `c("a", "b", NA)`, `list(1, "a", NULL)`,
	`list(a = 1:2, b = list())`,
	`factor(c("u", NA, "v"))`, `factor(character())`, `matrix(1:6, 2)`, `matrix(0, 0, 0)`, `matrix("a")`,
	`matrix(NA, 2, 2)`, `diag(2)`,
	`data.frame()`, `.frame`, `.table`, `.graph`, `make_empty_graph(0)`, `.model`, `~a`, `y ~ 1`, `quote(a)`,
	`quote(f())`, `function(...) NULL`, `sum`, `new.env()`,
)

// mutators holds functions that map a valid argument x to a slightly invalid one.
var mutators = mustParseAll("function(x) ",
	`x[-1]`, `x[0]`, `x[1]`, `c(x, x)`, `replace(x, 1, NA)`, `-x`, `0 * x`, `1e12 * x`, `unname(x)`, `unclass(x)`,
	`list(x)`, `as.character(x)`,
	`x[0, ]`, `x[1, , drop = FALSE]`, `x[, 0]`, `x[, 1, drop = FALSE]`, `x[, -1]`,
	`structure(list(a = 1), class = class(x))`, `structure(1, class = class(x))`,
	`t(x)`, `rev(x)`, `x + 0.5`, `replace(x, 1, Inf)`, `replace(x, 2, NULL)`, `replace(x, length(x), NULL)`,
	`replace(x, seq_along(x), lapply(x, head, 1))`,
)

func mustParseAll(prefix string, sources ...string) []value.Value {
	return value.Map(sources, func(code string) value.Value { return value.Must(value.Parse("", prefix+code))[0] })
}

// A fuzzer calls built-ins with invalid arguments in one interpreter. It reports Go panics, and errors that
// name no argument.
type fuzzer struct {
	t          *testing.T
	in         *eval.Interp
	random     *rand.Rand
	multiplier int
}

// readSweepMultiplier returns the factor by which CHORDAL_SWEEP multiplies the number of calls, at least 1.
func readSweepMultiplier() int {
	multiplier, _ := strconv.Atoi(os.Getenv("CHORDAL_SWEEP"))
	return max(multiplier, 1)
}

func newFuzzer(t *testing.T, modules []*eval.Module) *fuzzer {
	nameHash := fnv.New64()
	nameHash.Write([]byte(t.Name()))
	in := eval.New(eval.Config{Stdin: strings.NewReader(""), Stdout: io.Discard, Stderr: io.Discard, Modules: modules})
	t.Cleanup(func() { _ = in.Close() })
	value.Check(in.TopLevel(func() { in.Eval(fixtures, in.Global) }))
	return &fuzzer{t: t, in: in, random: rand.New(rand.NewPCG(nameHash.Sum64(), 0)), multiplier: readSweepMultiplier()}
}

// checkCall evaluates call in env and prints the result. A valid call may be long-running, such as a
// simulation of 1e12 draws, so it is interrupted after interruptDelay and must return within hangTimeout.
func (f *fuzzer) checkCall(call *value.Call, env *value.Env) {
	const interruptDelay, hangTimeout = 50 * time.Millisecond, time.Minute
	interruptTimer := time.AfterFunc(interruptDelay, f.in.Interrupt)
	hangTimer := time.AfterFunc(hangTimeout, func() { panic("cannot interrupt " + value.Deparse(call)) })
	err := f.in.TopLevel(func() { f.in.Print(f.in.Eval(call, env)) })
	interruptTimer.Stop()
	hangTimer.Stop()
	uncaught, ok := errors.AsType[*eval.UncaughtError](err)
	if ok && (strings.Contains(uncaught.Error(), "internal error") || isUnspecificError(uncaught, call)) {
		f.t.Errorf("%s: %s", value.Deparse(call), uncaught)
	}
}

// errorSubjectPattern matches a quoted argument, variable or class, an argument's index, a function name, or
// an error that no argument causes.
var errorSubjectPattern = regexp.MustCompile(`['"‘“].+['"’”]|argument \d|unused argument|\(\)|from outside`)

// isUnspecificError reports whether call, as a function call and not syntax, raised an error that identifies
// no cause.
func isUnspecificError(uncaught *eval.UncaughtError, call *value.Call) bool {
	message := eval.ConditionMessage(uncaught.Condition)
	isQuotedInMessage := func(arg value.Arg) bool { return strings.Contains(message, value.Deparse(arg.Value)) }
	return len(call.Args) > 0 && lang.IsName(call.Name()) && call.Name() != "switch" && call.Name() != "return" &&
		value.Identical(value.Field(uncaught.Condition, "call"), call) &&
		uncaught.Detail == "" && !errorSubjectPattern.MatchString(message) &&
		!slices.ContainsFunc(call.Args, isQuotedInMessage)
}

func (f *fuzzer) pickRandom(candidates []value.Value) value.Value {
	return candidates[f.random.IntN(len(candidates))]
}

func listParamNames(b *eval.Builtin) []string {
	return value.Map(eval.NewPrimitive(b).Params(), func(p value.Arg) string { return p.Name })
}

// newScope returns a child of parent in which the unqualified form of qualifiedName resolves to that package's
// definition, even if another package masks it. It also returns the definition.
func (f *fuzzer) newScope(qualifiedName string, parent *value.Env) (*value.Env, *eval.Primitive) {
	pkg, name := eval.SplitQualifiedName(qualifiedName)
	function, ok := f.in.Namespace(pkg).GetOr(name, nil).(*eval.Primitive)
	if !ok {
		f.t.Fatalf("%s is not defined as a built-in function", qualifiedName)
	}
	scope := value.NewEnv(parent)
	if f.in.FindFunction(name, parent) != value.Value(function) {
		scope.Set(name, function)
	}
	return scope, function
}

// callWithInvalidValues calls qualifiedName with arguments drawn from invalidValues. An S3 method also receives a
// malformed list of its class.
func (f *fuzzer) callWithInvalidValues(qualifiedName string) {
	scope, function := f.newScope(qualifiedName, f.in.Global)
	name := function.Name()
	var malformedObjects []value.Value
	for i, r := range name {
		if r == '.' && f.in.IsMethod(name) {
			malformedObjects = append(malformedObjects,
				mustParseAll("", fmt.Sprintf("structure(list(a = 1), class = %q)", name[i+1:]))...)
		}
	}
	maxArgs := min(len(function.Params()), 3) + 1
	for range 10 * f.multiplier {
		call := value.NewCall(name)
		for range f.random.IntN(maxArgs + 1) {
			call.Args = append(call.Args, value.Arg{Value: f.pickRandom(invalidValues)})
		}
		if len(call.Args) > 0 && malformedObjects != nil && f.random.IntN(2) == 0 {
			call.Args[0].Value = f.pickRandom(malformedObjects)
		}
		f.checkCall(call, value.NewEnv(scope))
	}
}

// A recordedCall is a call in a script that returned without an error.
type recordedCall struct {
	entry *eval.Builtin
	names []string // the qualified names of entry, starting with its own
	call  *value.Call
	env   *value.Env
}

// mutateArguments replaces or adds one argument of original at a time, so that the remaining arguments pass
// the built-in's initial validation.
func (f *fuzzer) mutateArguments(original recordedCall, params []string) {
	for range f.multiplier * (4*len(original.call.Args) + len(params)) {
		call := &value.Call{Fn: original.call.Fn, Args: slices.Clone(original.call.Args)}
		switch mutationKind := f.random.IntN(3); {
		case len(params) > 0 && (mutationKind == 0 || len(call.Args) == 0):
			name := strings.TrimPrefix(params[f.random.IntN(len(params))], "...")
			call.Args = slices.DeleteFunc(call.Args, func(a value.Arg) bool { return a.Name == name && name != "" })
			call.Args = append(call.Args, value.Named(name, f.pickRandom(invalidValues)))
		case mutationKind == 1:
			call.Args[f.random.IntN(len(call.Args))].Value = f.pickRandom(invalidValues)
		default:
			arg := &call.Args[f.random.IntN(len(call.Args))]
			arg.Value = &value.Call{Fn: f.pickRandom(mutators), Args: value.PositionalArgs(arg.Value)}
		}
		f.checkCall(call, value.NewEnv(original.env))
	}
}

// mutateUnderEachName mutates original as it was written, and as a call of each variant of its entry and each alias in
// another package.
func (f *fuzzer) mutateUnderEachName(original recordedCall) {
	f.mutateArguments(original, listParamNames(original.entry))
	entryPackage, _ := eval.SplitQualifiedName(original.names[0])
	for i, qualifiedName := range original.names {
		pkg, name := eval.SplitQualifiedName(qualifiedName)
		isVariant := i > len(original.entry.Aliases)
		if isVariant || pkg != entryPackage {
			scope, function := f.newScope(qualifiedName, original.env)
			params := value.Map(function.Params(), func(p value.Arg) string { return p.Name })
			f.mutateArguments(recordedCall{call: value.NewCall(name, original.call.Args...), env: scope}, params)
		}
	}
}

// instrumentModules returns copies of the modules whose built-ins pass each successful call to record.
func instrumentModules(record func(recordedCall)) []*eval.Module {
	return value.Map(builtin.Modules(), func(module *eval.Module) *eval.Module {
		builtins := slices.Concat(module.Tables...)
		for i, b := range builtins {
			if b.Fn == nil || !isFuzzed(&b) {
				continue
			}
			names := listQualifiedNames(module, &b)
			builtins[i].Fn = func(c *eval.Call) value.Value {
				result := b.Fn(c)
				record(recordedCall{&builtins[i], names, c.Site, c.Env()})
				return result
			}
		}
		instrumented := *module
		instrumented.Tables = [][]eval.Builtin{builtins}
		return &instrumented
	})
}

func isFuzzed(b *eval.Builtin) bool {
	return b.Value == nil && !slices.Contains(excludedBuiltins, b.Name)
}

func forEachBuiltin(t *testing.T, test func(t *testing.T, b *eval.Builtin, qualifiedNames []string)) {
	casetest.EnterTempDirectory(t)
	for _, module := range listAllModules() {
		t.Run(module.Name, func(t *testing.T) {
			for _, b := range slices.Concat(module.Tables...) {
				if isFuzzed(&b) {
					t.Run(b.Name, func(t *testing.T) { test(t, &b, listQualifiedNames(module, &b)) })
				}
			}
		})
	}
}

func TestInvalidArgumentsNeverPanic(t *testing.T) {
	forEachBuiltin(t, func(t *testing.T, _ *eval.Builtin, qualifiedNames []string) {
		f := newFuzzer(t, builtin.Modules())
		for _, name := range qualifiedNames {
			f.callWithInvalidValues(name)
		}
	})
}

// TestMutatedExamplesNeverPanic mutates an example's calls of its own built-in, and the first call in any
// example of a built-in that has no example.
func TestMutatedExamplesNeverPanic(t *testing.T) {
	var calls []recordedCall
	isRecording, isMutated := false, map[string]bool{}
	modules := instrumentModules(func(original recordedCall) {
		if isRecording && original.call.Pos.IsValid() {
			calls = append(calls, original)
		}
	})
	forEachBuiltin(t, func(t *testing.T, b *eval.Builtin, qualifiedNames []string) {
		if b.Example == "" {
			return
		}
		f := newFuzzer(t, modules)
		calls, isRecording = nil, true
		value.Check(f.in.RunSource(&lang.Source{Name: b.Name, Text: b.Example}))
		isRecording = false
		for _, original := range calls {
			key := original.names[0]
			if key == qualifiedNames[0] {
				key += original.call.Pos.String()
			} else if original.entry.Example != "" {
				continue
			}
			if !isMutated[key] {
				isMutated[key] = true
				f.mutateUnderEachName(original)
			}
		}
	})
}

// TestMutatedCasesNeverPanic mutates the calls in the recorded cases, once for each built-in and sequence of
// argument names.
func TestMutatedCasesNeverPanic(t *testing.T) {
	if readSweepMultiplier() == 1 {
		t.Skip("set CHORDAL_SWEEP to 2 or more")
	}
	var calls []recordedCall
	isRecording, isMutated := false, map[string]bool{}
	modules := instrumentModules(func(original recordedCall) {
		key := fmt.Sprint(original.names[0], value.Map(original.call.Args, func(a value.Arg) string { return a.Name }))
		if isRecording && original.call.Pos.IsValid() && !isMutated[key] {
			calls, isMutated[key] = append(calls, original), true
		}
	})
	casetest.ForEachCase(t, ".", func(t *testing.T, source *lang.Source, _ string) {
		f := newFuzzer(t, modules)
		calls, isRecording = nil, true
		_ = f.in.RunSource(source) // TestCases reports the error
		isRecording = false
		for _, original := range calls {
			f.mutateUnderEachName(original)
		}
	})
}
