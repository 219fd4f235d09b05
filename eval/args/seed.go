package args

import (
	"chordal/eval"
	"chordal/eval/value"
)

// ApplySeedArgument seeds the session's generator from the seed argument of c, a call to a simulate method,
// if it is not NULL. restore resets the generator to its previous state, so write defer
// args.ApplySeedArgument(c)().
func ApplySeedArgument(c *eval.Call) (restore func()) {
	if !c.HasNonNull("seed") {
		return func() {}
	}
	previousState := RandomState(c)
	c.Invoke("set.seed", c.Arg("seed"))
	return func() { c.Global.Set(".Random.seed", previousState) }
}

// RandomState returns .Random.seed, and initializes it if it does not exist.
func RandomState(c *eval.Call) value.Value {
	Generator(c.Interp)
	return c.Global.GetOr(".Random.seed", value.Null)
}
