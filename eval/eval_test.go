package eval_test

import (
	"io"
	"strings"
	"testing"

	"chordal/eval"
	"chordal/eval/builtin/base/language"
	"chordal/eval/builtin/base/vector"
	"chordal/eval/value"
	"chordal/lang"
)

func newSession() *eval.Interp {
	return eval.New(eval.Config{
		Stdout: io.Discard, Stderr: io.Discard, Modules: []*eval.Module{language.Module, vector.Module},
	})
}

// evaluate runs code and returns its last value deparsed, or its error.
func evaluate(in *eval.Interp, code string) string {
	if err := in.RunSource(&lang.Source{Name: "test", Text: code}); err != nil {
		return err.Error()
	}
	return value.Deparse(in.Base.GetOr(".Last.value", value.Null))
}

func TestSemantics(t *testing.T) {
	for code, expected := range map[string]string{
		`x <- c(1, 2); x[1] <- 3; ` +
			`x + { x[1] <- 9; 0 }`: "c(3, 2)",
		`x <- c(1, 2); x[1] <- 3; f <- function() { x[1] <<- 9; 1 }; x[f()]`:         "3",
		`x <- c(1, 2); x[1] <- 3; f <- function(a) { a[1]; x[1] <<- 9; a[1] }; f(x)`: "3",
		`x <- c(1, 2); x[1] <- 3; f <- function(a) { a[1]; ~a }; g <- f(x); x[1] <- 9; ` +
			`environment(g)$a`: "c(3, 2)",
		`l <- list(abc = 1:2); l$abc[1] <- 5L; ` +
			`l$ab[2] <- 0L; l`: "list(abc = c(5L, 2L), ab = c(5L, 0L))",
		`v <- c(1, 2); "+.k" <- function(a, b) v; k <- structure(1, class = "k"); (k + 1) * 2; ` +
			`2 * (k + 1); v`: "c(1, 2)",
		`x <- c(1, 2); ` +
			`((x - 1)^2 + 1) / (x * 2) ` +
			`- 1:4`: "c(-0.5, -1.5, -2.5, -3.5)",
		`m <- structure(1:6, dim = 2:3); m[1] <- 0L; m[2, ] <- m[1, ]; m[, 3] <- m[, 1]; ` +
			`c(m)`: "c(0L, 0L, 3L, 3L, 0L, 0L)",
		`x <- NULL; for (i in 1:9) { y <- x; x[i] <- i }; ` +
			`list(x, y)`: "list(1:9, 1:8)",
		`f <- function(x, i) x[i]; f(1:3)`: "1:3",
		`f <- function() { tryCatch(return(1), finally = y <<- 2); 3 }; ` +
			`c(f(), y)`: "c(1, 2)",
		"`+` <- function(a, b) 0; 1 + 2":                                                     "0",
		`f <- function(quote = FALSE) quote(a); f()`:                                         "a",
		`k <- function(a) function() a; g <- function(b) k(b); h <- g(1); g(2); h()`:         "1",
		`d <- function(...) function() ..1; g <- function(b) d(b + 1); h <- g(1); g(5); h()`: "2",
		`f <- function(a) { if (a) b <- 1; b }; b <- 0; ` +
			`c(f(TRUE), f(FALSE))`: "c(1, 0)",
		`f <- function(a, b) if (a) 1 else b; f(TRUE, 2); inherits(try(f(FALSE)), "try-error")`: "TRUE",
		`2147483647L + 1L`: "NA_integer_",
		`f <- function(abc, abd) 1; f(ab = 1)`: "Error in f(ab = 1) : argument 1 matches " +
			"multiple formal arguments",
		`f <- function(alpha) 1; f(alpah = 1)`: "Error in f(alpah = 1) : unused argument (alpah " +
			"= 1); did you mean 'alpha'?",
		`f <- function(x = x) x; inherits(try(f()), "try-error")`:  "TRUE",
		`f <- function() f(); inherits(try(f()), "try-error")`:     "TRUE",
		`e <- quote(eval(e)); inherits(try(eval(e)), "try-error")`: "TRUE",
		`numeric(1e12)`: "Error in numeric(1e+12) : \n" +
			"  cannot make a vector of 1e+12 elements: the limit is 2147483647\n  Here 'length' is 1e+12.",
	} {
		actual := evaluate(newSession(), code)
		if actual != expected {
			t.Errorf("%s\n got %s\nexpected %s", code, actual, expected)
		}
	}
}

func TestFailedReplacementChangesNothing(t *testing.T) {
	in := newSession()
	evaluate(in, `l <- list(a = c(1, 2)); l$a[1] <- 3`)
	for _, code := range []string{
		`l$a[c(1, NA)] <- 1:2`, `l$a[[1]] <- 1:2`, `l$a[1e12] <- 0`, `l$a[2] <- stop("no")`, `names(l$a) <- 1:3`,
	} {
		actual := evaluate(in, code)
		if !strings.HasPrefix(actual, "Error") || evaluate(in, "l") != "list(a = c(3, 2))" {
			t.Errorf("after %s (%s), l is %s", code, actual, evaluate(in, "l"))
		}
	}
}

func TestLoopsReplaceInPlace(t *testing.T) {
	for _, statement := range []string{
		"x[i] <- f(x)", "x[i] <- length(x)", "l$v[i] <- l$v[1]", "e$v[i] <- e$v[1]", "g(i)",
	} {
		in := newSession()
		evaluate(
			in, `x <- numeric(10); l <- list(v = x); e <- list2env(l); f <- function(v) v[1] + length(v); `+
				`g <- function(i) x[i] <<- 1`)
		findStorage := func() [3]*float64 {
			evaluate(in, "for (i in 1:5) "+statement)
			readSlot := func(env *value.Env, name string) value.Value { return env.Slot(name).Ref }
			vectors := [...]value.Value{
				readSlot(in.Global, "x"), value.Field(readSlot(in.Global, "l"), "v"),
				readSlot(readSlot(in.Global, "e").(*value.Env), "v"),
			}
			return [3]*float64{
				&value.AsDoubles(vectors[0])[0], &value.AsDoubles(vectors[1])[0], &value.AsDoubles(vectors[2])[0],
			}
		}
		first, second := findStorage(), findStorage()
		if first != second {
			t.Errorf("%s copies", statement)
		}
	}
}

func runBenchmark(b *testing.B, setup, code string) {
	in := newSession()
	evaluate(in, setup)
	for b.Loop() {
		evaluate(in, code)
	}
}

func BenchmarkCalls(b *testing.B) {
	runBenchmark(b, "fib <- function(n) if (n < 2) n else fib(n - 1) + fib(n - 2)", "fib(20)")
}

func BenchmarkScalarLoop(b *testing.B) {
	runBenchmark(b, "sums <- function(x) { for (i in 2:length(x)) x[i] <- x[i - 1] + i * 0.5; x }",
		"sums(numeric(1e5))")
}

func TestErrorInDeeplyNestedCallIsReported(t *testing.T) {
	const code = `x <- list(); for (i in 1:60000) x <- list(x); do.call(function(a) stop("failed"), list(x))`
	actual := evaluate(newSession(), code)
	if actual != "Error in ... : failed" {
		t.Errorf("got %q", actual)
	}
}
