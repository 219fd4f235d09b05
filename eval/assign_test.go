package eval_test

import (
	"fmt"
	"io"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"chordal/eval"
	"chordal/eval/builtin"
	"chordal/eval/value"
)

// replacementSetup defines variables that share storage, and functions that retain, borrow or modify their arguments.
const replacementSetup = `
	a <- b <- c(p = 1, q = 2); i <- j <- 1:2; m <- n <- diag(2)
	k <- l <- list(v = a, w = list(v = a, w = list(v = a)), long = a)
	d <- f <- data.frame(v = c(1, 2), u = c(3, 4))
	e <- new.env(); e$v <- a; e$w <- l
	guarded <- structure(list2env(list(v = a)), class = "guarded"); isWritable <- TRUE
	"$<-.guarded" <- function(x, name, value) { stopifnot(isWritable); assign(name, value, x); x }
	"second<-" <- function(x, value) { k <<- l; x[2] <- value; x }
	closure <- function() a
	retain <- function(x) { x[1]; function() x }; forward <- function(...) retain(...)
	first <- function(x) x[1]; modify <- function(x) { x[1] <- -1; x }
	readAround <- function(x) { x[1]; a[2] <<- -2; l$w$v[2] <<- -3; e$v[2] <- -4; x[2] }
	readListAround <- function(x) { x$v; l$w$v[1] <<- -5; k[[c("w", "v")]][1] <<- -6; x }`

// replacementGrammar maps each placeholder to its expansions: V is a vector, L a list and S a statement.
var replacementGrammar = map[string][]string{
	"V": {
		"a", "b", "i", "j", "m", "n", "L$v", "L$v", `L[["v"]]`, "L[[1]]", `L[[c("w", "v")]]`, "L[[c(2, 1)]]", "L$lo",
		"e$v", `e[["v"]]`, "guarded$v", "d$v", "f$v", `d[["u"]]`, `attr(a, "extra")`, `L["v"]$v`,
	},
	"L": {"k", "l", "l", "k$w", "l$w", "e$w", `l[[c("w", "w")]]`, "k[[2]]"},
	"S": {
		"V[1] <- N", "V[1] <- N", "V[2] <- NL", "V[[2]] <- first(V) + N", "V[3] <- N", `V["p"] <- N`,
		"V[1:2] <- V[2:1]",
		"V[[2]] <- readAround(V)", "V <- V", "V <- V", "V <- modify(V)", "V <- closure()", "second(V) <- N",
		"V <- abs(V)", "V <- trunc(V)", "V <- +V", "V <- V + 0L", "V <- (V)", "V <- max(V)", "V <- as.numeric(V)",
		"V <- V + { V[1] <- N; 0 }", "V[{ V[1] <- N; 1 }] <- N", "names(V)[1] <- 'z'", "for (x in V) V[2] <- x + N",
		"closure <- retain(V)", "closure <- forward(V)", "L <- L", "L <- L", "L[1] <- L[1]", "L <- readListAround(L)",
		"L$extra <- V", "L$v <- NULL", `L[[c("w", "v")]] <- V`, "m[1, 2] <- N", "m[, 1] <- n[, 2]", "n <- m",
		"d[1, 1] <- N", "f[2, ] <- list(N, N)", "f <- d", "d <- f", "isWritable <- !isWritable",
		`lockBinding("v", e)`, `unlockBinding("v", e)`, "k <- as.list(e)$w", "local(V[1] <- N)",
		"withCallingHandlers(V[1:2] <- 1:3, warning = function(w) { k <<- l; invokeRestart('muffleWarning') })",
	},
}

// generateReplacements returns a program of statementCount random statements, each of which may fail.
func generateReplacements(random *rand.Rand, statementCount int) string {
	placeholder := regexp.MustCompile(`\b([VLS]\b|NL?\b)`)
	program := strings.Repeat("try(silent = TRUE, { S })\n", statementCount)
	for placeholder.MatchString(program) {
		program = placeholder.ReplaceAllStringFunc(program, func(name string) string {
			if name[0] == 'N' {
				return fmt.Sprint(10+random.IntN(990), name[1:])
			}
			return replacementGrammar[name][random.IntN(len(replacementGrammar[name]))]
		})
	}
	return program
}

func TestReplacementInPlaceMatchesCopying(t *testing.T) {
	const state = "list(a, b, i, j, m, n, k, l, d, f, e$v, e$w, guarded$v, closure())"
	config := eval.Config{Stdout: io.Discard, Stderr: io.Discard, Modules: builtin.Modules()}
	inPlace := eval.New(config)
	config.CopiesOnReplacement = true
	copying := eval.New(config)
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		program := generateReplacements(random, 30)
		actual := evaluate(inPlace, replacementSetup+"\n"+program+state)
		expected := evaluate(copying, replacementSetup+"\n"+program+state)
		isIdentical := value.Identical(inPlace.Base.GetOr(".Last.value", nil), copying.Base.GetOr(".Last.value", nil))
		if !isIdentical || strings.HasPrefix(actual, "Error") || strings.HasPrefix(expected, "Error") {
			t.Fatalf("%s\nin place %s\n copying %s", program, actual, expected)
		}
	}
}

func TestReplacementDoesNotWriteToOtherBindings(t *testing.T) {
	for code, expected := range map[string]string{
		`l <- list(n = list(a = c(1, 2))); l[[c("n", "a")]][2] <- 5; k <- l; l$n$a[2] <- 9; k$n$a`: "c(1, 5)",
		`e <- new.env(); e$a <- c(1, 2); e$a[1] <- 5; lockBinding("a", e); try(e$a[2] <- 9); e$a`:  "c(5, 2)",
	} {
		actual := evaluate(newSession(), code)
		if actual != expected {
			t.Errorf("%s gives %s, expected %s", code, actual, expected)
		}
	}
}
