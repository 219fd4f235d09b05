package grim

import (
	"slices"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/builtin/internal/imodel"
	"chordal/eval/convert"
	"chordal/eval/formula"
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/stats/hypergraph"
)

var updateBuiltins = []eval.Builtin{{
	Name: "update.iModel", Params: "object, items, fit = TRUE, details = 0, ...", Unsupported: "...", Inert: "details",
	Fn: updateModel,
	Help: "Changes a graphical model and fits it again.\n\n" +
		"items is a list whose names are add.edge, drop.edge, add.term or drop.term (or aedge, dedge, aterm, dterm), " +
		"done in order. Adding an edge adds the cliques that it completes; dropping a term drops every " +
		"interaction that contains it. items may also be a formula, in which . stands for the current model.",
	Example: imodel.HairExample + "formula(update(m, list(drop.edge = ~ Hair:Sex, add.edge = ~ Eye:Sex)))",
}, {
	Name: "modify_glist", Params: "glist, items, details = 0", Inert: "details", Fn: modifyGenerators,
	Help:    "Adds or drops edges or terms in a list of generators, as update does in a model.",
	Example: `modify_glist(list(c("a", "b", "c")), list(drop.edge = c("a", "b")))`,
}, {
	Name: "triangulate.iModel", Params: "object, ...", Fn: triangulateModel,
	Help:    "Returns a decomposable model that contains a graphical model, by adding edges to its graph.",
	Example: `triangulate(dmod(~ smoke:mental + mental:phys + phys:systol + systol:smoke, reinis))`,
}}

func updateModel(c *eval.Call) value.Value {
	c.ValidateUnusedArguments("details")
	model := readModelArg(c, "object")
	nameIndex := model.NewNameIndex()
	var class hypergraph.Class
	items := c.Arg("items")
	if formula.Is(items) {
		class = hypergraph.Maximal(
			args.ReadSets(nameIndex, formula.Substitute(c.Invoke("formula", model.Object), items)))
	} else {
		class = applyModifications(c, nameIndex, model.Class())
	}
	retainedVariables := class.Variables()
	if len(retainedVariables) < len(nameIndex.Names) {
		removedVariable := slices.IndexFunc(value.Range(len(nameIndex.Names)), func(v int) bool {
			return !slices.Contains(retainedVariables, v)
		})
		panic(value.Errorf("update cannot remove the variable '%s' from the model; fit a model without it",
			nameIndex.Names[removedVariable]))
	}
	return model.WithClass(c, class, c.Bool("fit"))
}

// applyModifications returns class after the changes in the argument items, applied in order.
func applyModifications(c *eval.Call, nameIndex *convert.NameIndex, class hypergraph.Class) hypergraph.Class {
	longActionNames := []string{"add.edge", "drop.edge", "add.term", "drop.term"}
	actionNames := append(longActionNames, "aedge", "dedge", "aterm", "dterm")
	for _, item := range value.Fields(c.List("items")) {
		actionIndex := value.PartialMatch(item.Name, actionNames)
		if actionIndex < 0 {
			panic(value.Errorf("the names of 'items' must be add.edge, drop.edge, add.term or drop.term, not '%s'%s",
				item.Name, value.SuggestName(item.Name, actionNames)))
		}
		for _, set := range args.ReadSets(nameIndex, item.Value) {
			slices.Sort(set)
			name := longActionNames[actionIndex%len(longActionNames)]
			switch name {
			case "add.term":
				class = class.With(set)
			case "drop.term":
				class = class.Without(set)
			default:
				class = modifyEdges(c, class, set, name == "add.edge")
			}
		}
	}
	return class
}

// modifyEdges returns class with every edge between variables of set added if isAddition is true, and deleted
// otherwise.
func modifyEdges(c *eval.Call, class hypergraph.Class, set []int, isAddition bool) hypergraph.Class {
	if len(set) < 2 {
		panic(value.Errorf("an edge in 'items' must join two variables, as in ~a:b"))
	}
	for i, u := range set {
		c.CheckInterrupt()
		for _, v := range set[i+1:] {
			if isAddition {
				class = value.Must(class.WithEdge(c.Context(), u, v))
			} else {
				class = class.Without([]int{u, v})
			}
		}
	}
	return class
}

func modifyGenerators(c *eval.Call) value.Value {
	c.ValidateUnusedArguments("details")
	if c.List("glist").Len() > 0 && !convert.IsListOfSets(c.Arg("glist")) {
		panic(c.NewArgumentError("glist", "a list of sets of variables"))
	}
	sets := value.Map(c.List("glist").V, value.Labels)
	// items may name variables that are not in glist.
	names, generators := convert.EncodeSets(append(sets, args.ReadNames(c.List("items"))))
	return convert.DecodeSets(names,
		applyModifications(c, convert.NewNodeIndex(names), hypergraph.Maximal(generators[:len(sets)])))
}

func triangulateModel(c *eval.Call) value.Value {
	model := readModelArg(c, "object")
	var levels []int
	switch dataset := model.Data.(type) {
	case *imodel.Counts:
		levels = dataset.Dims()
	case *imodel.Mixture:
		return model.WithClass(c, dataset.Data.Triangulate(model.Class()), true)
	}
	return model.WithClass(
		c, graphs.FromSets(len(model.Data.VariableNames()), model.Generators).JunctionTree(levels).Cliques, true)
}
