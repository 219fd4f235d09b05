package builtin_test

import (
	"io"
	"strings"
	"sync/atomic"
	"testing"

	"chordal/eval"
	"chordal/eval/builtin"
	"chordal/eval/builtin/casetest"
	"chordal/eval/value"
	"chordal/lang"
)

const oversizedFixtures = `
sentinel <- 42
deep <- deep_copy <- 1
code <- quote(a)
for (i in 1:60000) { deep <- list(a = deep); deep_copy <- list(a = deep_copy); code <- call("-", code) }
factors <- as.data.frame(lapply(setNames(nm = paste0("v", 1:50)), function(name) factor(1:2)))
parse_nested <- function(...) parse(text = paste0(strrep(..1, 1e5), "1", strrep(if (...length() > 1) ..2 else "", 1e5)))
`

// The sizes exceed the limits on every machine, regardless of its memory.
func TestOversizedInputIsRejected(t *testing.T) {
	casetest.EnterTempDirectory(t)
	in := eval.New(eval.Config{Stdout: io.Discard, Stderr: io.Discard, Modules: builtin.Modules()})
	runScript := func(code string) error { return in.RunSource(&lang.Source{Text: code}) }
	if err := runScript(oversizedFixtures); err != nil {
		t.Fatal(err)
	}
	for expectedMessage, scripts := range map[string][]string{
		"infinite recursion": {
			`f <- function(n) f(n + 1); f(1)`, `print.a <- function(x) print(x); structure(1, class = "a")`,
			`f <- eval(str2lang(paste("function() f()", strrep("+ 1", 5000)))); f()`,
			`capture <- function(x) environment(); step <- function(e) { force(e); capture(e$x + 1) }; ` +
				`e <- capture(0); for (i in 1:1e5) e <- step(e); e$x`,
			`e <- quote(eval(e)); eval(e)`, `f <- function() sapply(1, function(i) do.call(f, list())); f()`,
		},
		"nested": {
			`parse_nested("(", ")")`, `parse_nested("-")`, `parse_nested("a + ")`, `parse_nested("a <- ")`,
			`parse_nested("function() ")`, `parse_nested("if (a) 1 else ")`,
			`deep`, `deparse(deep)`, `identical(deep, deep_copy)`, `all.equal(deep, deep_copy)`, `unlist(deep)`,
			`str(deep)`, `format(deep)`,
			`unique(list(deep))`, `rapply(deep, identity)`, `modifyList(deep, deep_copy)`, `data.frame(deep)`,
			`anyNA(deep, TRUE)`, `object.size(deep)`,
			`code`, `eval(code)`, `all.vars(code)`, `as.formula(call("~", code))`,
		},
		"cannot save": {
			`saveRDS(deep, "deep.rds")`, `save(code, file = "code.RData")`,
			`e <- globalenv(); for (i in 1:20000) e <- new.env(parent = e); saveRDS(e, "e.rds")`,
		},
		"the limit is": {
			`numeric(1e12)`, `rep(1:3, 1e10)`, `seq(0, 1, by = 1e-12)`, `matrix(0, 1e6, 1e6)`, `diag(1e6)`,
			`outer(1:1e6, 1:1e6)`,
			`expand.grid(factors)`, `combn(60, 30)`, `paste(strrep("a", 1e6), 1:1e6)`, `strrep("abc", 2e9)`,
			`x <- 1; x[1e12] <- 1`,
			`rnorm(1e12)`, `matrix(1, 1e6) %*% matrix(1, 1, 1e6)`,
		},
		"cannot allocate":  {`dmvnorm(numeric(1e7), sigma = diag(2))`},
		"limit for a plot": {`layout_nicely(make_full_graph(1001))`},
		"cells":            {`table(factors)`, `xtabs(~., factors)`, `fitted(dmod(~.^1, factors))`},
		"nodes":            {`make_empty_graph(1e9)`, `make_lattice(c(1000, 1000, 1000))`},
		"too many":         {`all_subsets(1:40)`},
	} {
		for _, script := range scripts {
			if err := runScript(script); err == nil || !strings.Contains(err.Error(), expectedMessage) {
				t.Errorf("%s: actual %.200v, expected an error containing %q", script, err, expectedMessage)
			}
		}
	}
	if err := runScript(`stopifnot(sentinel == 42)`); err != nil {
		t.Error(err)
	}
}

// interruptFlag is not the interpreter's flag, so only value.Checkpoint reads it.
func TestLongLoopsReachACheckpoint(t *testing.T) {
	in := eval.New(eval.Config{Stdout: io.Discard, Stderr: io.Discard, Modules: builtin.Modules()})
	runScript := func(code string) error { return in.RunSource(&lang.Source{Text: code}) }
	if err := runScript(`
		numbers <- sqrt(1:5000); positions <- 1:5000; words <- paste0("w", positions); adjacency <- matrix(1, 100, 100)
		named <- c(a = 0); named[1] <- 1; unnamed <- 0; unnamed[1] <- 1`); err != nil {
		t.Fatal(err)
	}
	var interruptFlag atomic.Bool
	interruptFlag.Store(true)
	defer value.SetInterruptFlag(&interruptFlag)()
	for _, script := range []string{
		`union(words, "a")`, `fivenum(numbers)`, `cut(1, numbers)`, `format.pval(numbers)`, `make.unique(words)`,
		`c(a = numbers)`,
		`ug(~(a + b + c + d + e + f + g + h + i + j + k + l + m + n + o + p)^8)`, `mcsMAT(adjacency)`,
		`named[5000] <- 2`, `unnamed[positions] <- positions`,
	} {
		if err := runScript(script); err == nil || !strings.Contains(err.Error(), "interrupted") {
			t.Errorf("%s: actual %.200v, expected an interrupt", script, err)
		}
	}
	if err := runScript(`stopifnot(identical(named, c(a = 1)), identical(unnamed, 1))`); err != nil {
		t.Errorf("an interrupted assignment changed its variable: %v", err)
	}
}
