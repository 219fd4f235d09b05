package pcalg

import (
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/graphargs"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/stats/learn"
	"chordal/stats/linalg"
)

var classBuiltins = []eval.Builtin{
	declareClass("gAlgo", "", "call:call n:integer max.ord:integer n.edgetests:numeric sepset:list pMax:matrix"),
	declareClass("pcAlgo", "gAlgo", "graph:ANY zMin:matrix"),
	declareClass("fciAlgo", "gAlgo", "amat:matrix allPdsep:list n.edgetestsPDSEP:numeric max.ordPDSEP:integer"),
	{
		Name: "as.amat", Params: "from", Fn: func(c *eval.Call) value.Value {
			fit := c.Object("from", "pcAlgo", "fciAlgo")
			return value.WithClass(toAdjacencyMatrix(c, fit, ""), "amat")
		},
		Help: `Returns the adjacency matrix of a result, as as(fit, "amat") does.` + "\n\nFor pc, [i, j] is 1 if an " +
			"edge may point from j to i. For fci, it is the mark at j: 1 for a circle, 2 an arrowhead, 3 a tail.",
		Example: examplePC + `as(fit, "amat")`,
	},
	{
		Name: "as.matrix.pcAlgo", Aliases: []string{"as.matrix.fciAlgo"}, Params: "x, ...", Inert: "...",
		Fn: func(c *eval.Call) value.Value {
			return toAdjacencyMatrix(c, c.Object("x", "pcAlgo", "fciAlgo"), "amat.")
		},
		Help: "Is as.amat without the class.", Example: examplePC + `as(fit, "matrix")`,
	},
	{
		Name: "as.igraph.pcAlgo", Params: "x, ...", Inert: "...", Fn: func(c *eval.Call) value.Value {
			return graphargs.ConvertObject(convert.AsIGraph(getSlot(c.Arg("x"), "graph")), graphargs.ObjectForm)
		},
		Help:    "Returns the graph of a result of pc, with two arcs for an undirected edge.",
		Example: examplePC + "as.igraph(fit)",
	},
	{
		Name: "as.igraph.fciAlgo", Params: "x, ...", Inert: "...", Fn: func(c *eval.Call) value.Value {
			return toMarkedGraph(c.Arg("x"), true).ToValue()
		},
		Help: "Returns a PAG as a directed graph whose attribute arrow.mode has the marks, such as " +
			`"o->". An edge with one arrowhead points towards it, and any other is two arcs.`,
		Example: exampleFCI + "E(as.igraph(fit))$arrow.mode",
	},
	{
		Name: "getGraph", Params: "x", Fn: func(c *eval.Call) value.Value {
			return graphargs.ConvertView(graphargs.ReadView(c, "x"), graphargs.GraphNELForm)
		},
		Help: "Returns the graph of a result or of a matrix as a graphNEL.", Example: examplePC + "getGraph(fit)",
	},
}

// declareClass returns the definition of an S4 class. slots lists pairs name:class. A class without a superclass is
// virtual.
func declareClass(name, superclass, slots string) eval.Builtin {
	return eval.Builtin{
		Name: ".S4Class." + name, Help: "The definition of the class " + name + ".",
		Example: `getSlots("` + name + `")`,
		Value: func() value.Value {
			slotClasses := value.Map(strings.Fields(slots), func(slot string) value.Arg {
				slotName, class, _ := strings.Cut(slot, ":")
				return value.Named(slotName, value.Str(class))
			})
			return value.NewList(value.Named("name", value.Str(name)),
				value.Named("slots", value.NewList(slotClasses...)),
				value.Named("virtual", value.Lgl(superclass == "")),
				value.Named("contains", value.Of(strings.Fields(superclass))))
		},
	}
}

func newInstance(class string, slots ...value.Arg) value.Value {
	instance := value.NewS4Object()
	for _, slot := range slots {
		instance = value.WithS4Slot(instance, slot.Name, slot.Value)
	}
	return value.WithS4Class(instance, class, "pcalg")
}

func getSlot(instance value.Value, name string) value.Value {
	slot, ok := value.GetS4Slot(instance, name)
	if !ok {
		panic(value.Errorf("a result of pcalg with the slot '%s' is needed, not %s", name, eval.Describe(instance)))
	}
	return slot
}

// listCommonSlots returns the slots of the class gAlgo.
func listCommonSlots(c *eval.Call, fit *learn.CausalFit) []value.Arg {
	emptySet := value.Ints()
	separators := value.Map(fit.Separators, func(row [][]int) value.Value {
		return value.Of(value.Map(row, func(separator []int) value.Value {
			switch {
			case separator == nil:
				return value.Null
			case len(separator) == 0:
				return emptySet
			}
			return value.ToOneBased(separator)
		}))
	})
	return []value.Arg{
		value.Named("call", c.MatchedCall()), value.Named("n", value.Ints()),
		value.Named("max.ord", graphargs.Choose(fit.TestCounts == nil, value.Ints(), value.Int(len(fit.TestCounts)-1))),
		value.Named("n.edgetests", graphargs.ToDoubles(fit.TestCounts, 0)), value.Named("sepset", value.Of(separators)),
		value.Named("pMax", convert.FromMatrix(fit.MaxPValues, nil, nil)),
	}
}

func newPCAlgo(c *eval.Call, fit *learn.CausalFit, labels []string) value.Value {
	return newInstance("pcAlgo", append([]value.Arg{
		value.Named("graph", toGraphNEL(fit.Graph, labels, false)),
		value.Named("zMin", value.WithDim(value.Scalar(value.MissingValue[value.Bool]()), 1, 1)),
	}, listCommonSlots(c, fit)...)...)
}

func newFCIAlgo(c *eval.Call, fit *learn.CausalFit, labels []string) value.Value {
	marks := linalg.New(len(labels), len(labels))
	for u := range labels {
		for v := range fit.PAG.Skeleton.Neighbours(u).All() {
			marks.Set(u, v, float64(fit.PAG.Mark(u, v)))
		}
	}
	possibleDSeps := slices.Repeat([]value.Value{value.Null}, len(labels))
	for v, set := range fit.PossibleDSeps {
		possibleDSeps[v] = value.ToOneBased(set)
	}
	testCounts := graphargs.Choose(fit.PossibleDSepTestCounts == nil, []int{0}, fit.PossibleDSepTestCounts)
	return newInstance("fciAlgo", append([]value.Arg{
		value.Named("amat", convert.FromMatrix(marks, labels, labels)),
		value.Named("allPdsep", value.Of(possibleDSeps)),
		value.Named("n.edgetestsPDSEP", graphargs.ToDoubles(testCounts, 0)),
		value.Named("max.ordPDSEP", value.Int(len(testCounts)-1)),
	}, listCommonSlots(c, fit)...)...)
}

// readSeparators reads the slot sepset of fit.
func readSeparators(fit value.Value, nodeCount int) learn.Separators {
	separators, rows := learn.NewSeparators(nodeCount), value.AsList(getSlot(fit, "sepset"))
	for u, row := range rows[:min(len(rows), nodeCount)] {
		for v, set := range value.AsList(row)[:min(row.Len(), nodeCount)] {
			separators[u][v] = toPositions(set, nodeCount, "sepset")
		}
	}
	return separators
}

// readPAG reads the slot amat of fit.
func readPAG(fit value.Value) (pag *graphs.PAG, labels []string) {
	amat := getSlot(fit, "amat")
	marks := convert.AsSquareMatrix(amat, "amat")
	pag = graphs.NewPAG(graphs.New(marks.Rows))
	for i, mark := range marks.Data {
		u, v := i%marks.Rows, i/marks.Rows
		if !slices.Contains([]float64{0, 1, 2, 3}, mark) || (mark == 0) != (marks.At(v, u) == 0) {
			panic(value.Errorf("'amat' must have marks from 1 to 3 at both ends of the edge [%d, %d]", u+1, v+1))
		}
		if mark != 0 {
			pag.Skeleton.Add(graphs.Undirected, u, v)
			pag.SetMark(u, v, graphs.Mark(mark))
		}
	}
	return pag, convert.ReadAdjacencyNames(amat)
}

// toMarkedGraph returns the PAG of fit as a directed graph with the marks in the attribute arrow.mode. An edge with one
// arrowhead is an arc towards it. Any other is one arc, or two if hasReciprocalArcs.
func toMarkedGraph(fit value.Value, hasReciprocalArcs bool) *convert.IGraph {
	pag, labels := readPAG(fit)
	g := convert.NewIGraph(labels, true)
	var modes []string
	for u := range labels {
		for v := range pag.Skeleton.Neighbours(u).All() {
			hasHeadAtU, hasHeadAtV := pag.Mark(v, u) == graphs.Arrowhead, pag.Mark(u, v) == graphs.Arrowhead
			if hasHeadAtV && !hasHeadAtU || hasHeadAtU == hasHeadAtV && (u < v || hasReciprocalArcs) {
				g.From, g.To, modes = append(g.From, u), append(g.To, v), append(modes, learn.FormatEdge(pag, u, v))
			}
		}
	}
	g.EdgeAttrs.Set("arrow.mode", value.Of(modes))
	return g
}

// toAdjacencyMatrix returns the matrix of a pcAlgo or an fciAlgo. Its attribute type is typePrefix and the name of the
// coding.
func toAdjacencyMatrix(c *eval.Call, fit value.Value, typePrefix string) value.Value {
	if value.Inherits(fit, "fciAlgo") {
		return value.With(getSlot(fit, "amat"), "type", value.Str(typePrefix+"pag"))
	}
	weights := toWeightMatrix(convert.AsIGraph(getSlot(fit, "graph")))
	return value.With(c.Invoke("t", weights), "type", value.Str(typePrefix+"cpdag"))
}

// toWeightMatrix returns the matrix whose element [i, j] is the weight of the edge from i to j, which is 1 by default.
func toWeightMatrix(g *convert.IGraph) value.Value {
	return graphargs.ToAdjacencyMatrix(g, graphargs.GetNumericAttribute(g, "weight"))
}
