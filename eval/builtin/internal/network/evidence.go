package network

import (
	"slices"

	"chordal/eval/value"
	"chordal/stats/infer"
	"chordal/stats/table"
)

// ReadEvidenceFields returns the observation on each node in evidence, which is a named list or vector, a data
// frame of one row, or a result of getEvidence.
func ReadEvidenceFields(evidence value.Value) []value.Arg {
	if value.Inherits(evidence, "grain_evidence") {
		nodes := value.Labels(value.Field(evidence, "nodes"))
		return value.Zip(nodes, value.AsList(value.Field(evidence, "evi_weight")), len(nodes), value.Named)
	}
	if value.IsFrame(evidence) && value.FrameRowCount(evidence) != 1 {
		panic(value.Errorf("evidence in a data frame must have one row, not %d", value.FrameRowCount(evidence)))
	}
	if slices.Contains(value.NamesOrBlank(evidence), "") {
		panic(value.Errorf(`evidence must be named by its nodes, as in list(smoke = "yes")`))
	}
	names := value.Names(evidence)
	if names != nil {
		NewNodeUniverse(names) // rejects duplicate nodes
	}
	return value.Fields(value.Unfactor(evidence))
}

// ReadWeights returns a likelihood weight for each state of v. observation is a state, a set of possible states,
// or a weight for each state.
func (u *Universe) ReadWeights(v int, observation value.Value) []float64 {
	variable := u.Domain[v]
	weights := make([]float64, len(variable.Levels))
	isWeighted := value.IsNumeric(observation) && (observation.Len() > 1 || value.Dim(observation) != nil)
	if !isWeighted && observation.Len() > 0 {
		for _, state := range value.Labels(observation) {
			weights[u.FindLevel(v, state)] = 1
		}
		return weights
	}
	if observation.Len() != len(weights) {
		panic(value.Errorf("evidence on '%s' must be a state, or a weight for each of its %d states", variable.Name,
			len(weights)))
	}
	CheckWeights(value.AsDoubles(observation), variable.Name)
	states := value.Names(observation)
	if !slices.ContainsFunc(states, func(state string) bool { return slices.Contains(variable.Levels, state) }) {
		states = variable.Levels
	}
	for i, weight := range value.AsDoubles(observation) {
		weights[u.FindLevel(v, states[i])] = weight
	}
	return weights
}

// ReadFindings returns the evidence of n as likelihood weights.
func (n Network) ReadFindings() []infer.Finding {
	return value.Map(ReadEvidenceFields(value.Field(n.Object, "evidence")), func(field value.Arg) infer.Finding {
		v := n.FindNode(field.Name)
		return infer.Finding{Var: v, Weights: n.ReadWeights(v, field.Value)}
	})
}

// FindHardState returns the only state that has a positive weight in f, or NA if there is not exactly one.
func (u *Universe) FindHardState(f infer.Finding) string {
	if table.FromCells(nil, f.Weights).CountPositive() != 1 {
		return value.NAString
	}
	return u.Domain[f.Var].Levels[slices.IndexFunc(f.Weights, func(weight float64) bool { return weight > 0 })]
}

func (u *Universe) buildEvidenceFrame(findings []infer.Finding) value.Value {
	if len(findings) == 0 {
		return value.Null
	}
	states := value.Map(findings, u.FindHardState)
	return value.WithClass(value.NewFrame(
		value.Named("nodes", value.Of(u.SelectNames(ListObservedNodes(findings)))),
		value.Named("is_hard", value.Lgls(value.Map(states, func(state string) bool {
			return state != value.NAString
		})...)),
		value.Named("hard_state", value.Of(states)),
		value.Named("evi_weight", u.ToArrays(value.Map(findings, func(f infer.Finding) *table.Table {
			return &table.Table{Vars: []int{f.Var}, Cells: f.Weights}
		}))),
	), "grain_evidence", "data.frame")
}

// ListObservedNodes returns the node index of each of findings.
func ListObservedNodes(findings []infer.Finding) []int {
	return value.Map(findings, func(f infer.Finding) int { return f.Var })
}
