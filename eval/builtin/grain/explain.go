package grain

import (
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/explain"
	"chordal/eval/builtin/internal/network"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/stats/infer"
)

func explainQuery(c *eval.Call, e *eval.Explanation) {
	e.Answer = c.RunFn()
	n := addEvidence(networkArg(c, "object"),
		slices.Concat(network.ReadEvidenceFields(c.Arg("evidence")), network.ReadEvidenceFields(c.Arg("nslist"))))
	query := explain.Query{
		Network: n,
		MoralGraph: convert.NewGraph(n.Names()).WithEdges(
			infer.BuildDependenceGraph(len(n.Domain), network.ReadFactors(n.Object, n.Universe))),
		Nodes:   listRIPNodes(n),
		IsJoint: c.OneOf("type", "marginal", "joint", "conditional") != "marginal",
	}
	if c.HasNonNull("nodes") {
		query.Nodes = n.FindAll(c.Arg("nodes"))
	}
	dag := value.Field(n.Object, "dag")
	if convert.IsGraph(dag) && convert.AsIGraph(dag).VertexCount == len(n.Domain) {
		g := convert.AsGraph(dag)
		query.DAG = g.Subgraph(g.Find(n.Names()...))
	}
	if len(query.Nodes) == 0 {
		e.AddParagraphf("The query names no node.")
		return
	}
	query.Explain(c.Context(), e)
}
