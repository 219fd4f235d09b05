package grain

import (
	"errors"
	"math"
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/network"
	"chordal/eval/value"
	"chordal/stats/infer"
	"chordal/stats/table"
)

func isFlagSet(object value.Value, flag string) bool {
	return slices.Equal(value.AsBools(value.Field(object, flag)), []value.Bool{value.True})
}

func readPotentialField(object value.Value, name string) value.Value {
	return value.Field(value.Field(object, "potential"), name)
}

// networkArg returns the argument name as a network, and compiles it if necessary.
func networkArg(c *eval.Call, name string) network.Network {
	object := network.GrainArg(c, name)
	potentials, ok := readPotentialField(object, "pot_orig").(*value.List)
	if !ok || !isFlagSet(object, "isCompiled") {
		return network.Compile(c, object, nil, nil)
	}
	cache := c.State[network.CompiledStateCache]()
	if cache.CompiledState == nil || cache.Potentials != potentials {
		u := network.ReadUniverse(object)
		tables := value.Map(potentials.V, func(array value.Value) *table.Table { return u.ReadTable(array, name) })
		cache.CompiledState = &network.CompiledState{
			Universe: u, Tree: value.Must(infer.NewTree(u.Dims(), tables)), Potentials: potentials,
		}
	}
	return network.Network{Object: object, CompiledState: cache.CompiledState}
}

// propagateEvidence returns n with its evidence propagated. Evidence of probability 0 leaves pot_equi NULL and is
// not an error, because pEvidence must still return that probability.
func propagateEvidence(n network.Network, c *eval.Call) network.Network {
	if isFlagSet(n.Object, "isPropagated") && readPotentialField(n.Object, "log_evidence").Len() == 1 {
		return n
	}
	potential := value.Field(n.Object, "potential")
	posterior, err := n.Tree.Propagate(c.Context(), n.ReadFindings())
	if errors.Is(err, infer.ErrImpossible) {
		potential = network.WithElement(network.WithElement(potential, "pot_equi", value.Null), "log_evidence",
			value.Num(math.Inf(-1)))
	} else {
		value.Check(err)
		margins := value.Zip(posterior.Cliques, n.Potentials.V, n.Potentials.Len(),
			func(cells []float64, template value.Value) value.Value {
				return value.WithAttrsOf(value.Of(cells), template)
			})
		potential = network.WithElement(potential, "pot_equi",
			value.With(value.Of(margins), "pEvidence", value.Num(math.Exp(posterior.LogEvidence))))
		potential = network.WithElement(potential, "log_evidence", value.Num(posterior.LogEvidence))
	}
	n.Object = network.WithElement(network.WithElement(n.Object, "potential", potential), "isPropagated",
		value.Lgl(true))
	return n
}

func computeLogEvidence(n network.Network, c *eval.Call) float64 {
	return value.AsDoubles(readPotentialField(propagateEvidence(n, c).Object, "log_evidence"))[0]
}

func computePosterior(n network.Network, c *eval.Call) *infer.Posterior {
	n = propagateEvidence(n, c)
	p := &infer.Posterior{Tree: n.Tree, LogEvidence: computeLogEvidence(n, c)}
	if math.IsInf(p.LogEvidence, -1) {
		panic(newImpossibleEvidenceError(n))
	}
	p.Cliques = value.Map(value.AsList(readPotentialField(n.Object, "pot_equi")), value.AsDoubles)
	if !slices.EqualFunc(p.Cliques, n.Tree.Potentials, func(cells []float64, t *table.Table) bool {
		return len(cells) == len(t.Cells)
	}) {
		panic(value.Errorf("the network is corrupt: its potentials do not match its cliques"))
	}
	return p
}

func newImpossibleEvidenceError(n network.Network) *value.Error {
	const maxDescriptionCount = 10
	findings := n.ReadFindings()
	if len(findings) == 0 {
		return value.Errorf("the product of the network's potentials is 0 everywhere")
	}
	descriptions := value.Map(findings[:min(len(findings), maxDescriptionCount)], func(f infer.Finding) string {
		state := n.FindHardState(f)
		if state != value.NAString {
			return n.Domain[f.Var].Name + " = " + state
		}
		return n.Domain[f.Var].Name
	})
	if len(findings) > maxDescriptionCount {
		descriptions = append(descriptions, "...")
	}
	return value.Errorf("the evidence (%s) has probability 0, so nothing can be conditioned on it",
		strings.Join(descriptions, ", "))
}

// listRIPNodes returns the nodes of n in order of first occurrence in its cliques.
func listRIPNodes(n network.Network) []int {
	return n.FindAll(value.Field(value.Field(n.Object, "rip"), "nodes"))
}
