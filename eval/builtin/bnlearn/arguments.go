package bnlearn

import (
	"chordal/eval"
	"chordal/eval/value"
)

// checkCluster validates the argument cluster, which has no effect. As in bnlearn, it must be a cluster object, so
// that a positional argument intended for the next parameter is not silently ignored.
func checkCluster(c *eval.Call) {
	if c.HasNonNull("cluster") && !value.Inherits(c.Arg("cluster"), "cluster") {
		panic(c.NewArgumentError("cluster", "a cluster object or NULL (pass the arguments that follow it by name)"))
	}
}

// collectSuppliedArgs returns the arguments among names that the caller supplied, to pass to another built-in.
func collectSuppliedArgs(c *eval.Call, names ...string) (args []value.Arg) {
	for _, name := range names {
		if c.Has(name) {
			args = append(args, value.Named(name, c.Arg(name)))
		}
	}
	return args
}

// unboundedCountArg returns the argument name as a non-negative integer. Inf becomes a very large one.
func unboundedCountArg(c *eval.Call, name string) int {
	n := c.Int(name)
	if n >= 0 {
		return n
	}
	panic(c.NewArgumentError(name, "zero or more"))
}
