package bnlearn

import (
	"chordal/eval"
	"chordal/eval/builtin/internal/network"
	"chordal/eval/value"
	"chordal/stats/learn"
)

const classifierParams = "x, training, explanatory = setdiff(names(x), training)"

var classifierBuiltins = []eval.Builtin{
	{
		Name: "naive.bayes", Params: classifierParams, Fn: func(c *eval.Call) value.Value {
			return buildClassifier(classifierNodesArg(c), nil, "bn.naive",
				newGenerationRecord(c.Name(), value.Named("training", c.Arg("training"))))
		},
		Help: "Returns the network in which the class, training, is the only parent of every explanatory " +
			"variable. predict classifies with it.",
		Example: `table(predict(naive.bayes(learning.test, "A"), learning.test), learning.test$A)`,
	},
	{
		Name:   "tree.bayes",
		Params: classifierParams + ", " + arcConstraintParams + ", mi = NULL, root = NULL, debug = FALSE",
		Fn:     learnTreeAugmentedClassifier,
		Help: "Like naive.bayes, with the maximum likelihood tree on the explanatory variables, directed away " +
			"from root, by default the first of them. whitelist and blacklist are its required and forbidden edges, " +
			"in either direction.",
		Example: `modelstring(tree.bayes(learning.test, "A"))`,
	},
	{
		Name: "predict.bn.naive", Aliases: []string{"predict.bn.tan"},
		Params: "object, data, prior = NULL, ..., prob = FALSE, debug = FALSE", Unsupported: "...", Fn: classify,
		Help: "Returns the most probable class of each case. A classifier that is not yet fitted is fitted to the " +
			"same data. prior replaces the estimated class probabilities.",
		Example: `predict(naive.bayes(learning.test, "A"), learning.test)[1:6]`,
	},
}

// classifierNodesArg returns the class node followed by the explanatory nodes.
func classifierNodesArg(c *eval.Call) *network.Universe {
	u := network.NewNodeUniverse(append([]string{c.String("training")}, c.Strings("explanatory")...))
	if c.Has("x") && isContinuous(c.Arg("x"), u.Names(), "x") {
		panic(value.Errorf("a classifier needs factors; see discretize()"))
	}
	if len(u.Domain) < 2 {
		panic(value.Errorf("a classifier needs an explanatory variable"))
	}
	return u
}

func buildClassifier(u *network.Universe, tree []learn.Arc, className string, learning value.Value) value.Value {
	arcs := value.Map(u.Complement([]int{0}), func(v int) learn.Arc { return learn.Arc{From: 0, To: v} })
	return value.WithClass(newStructure(u, append(arcs, tree...), learning).toValue(), className, "bn")
}

func learnTreeAugmentedClassifier(c *eval.Call) value.Value {
	const class = 0
	u := classifierNodesArg(c)
	network.CheckLearnable(len(u.Domain))
	root, explanatoryCount := u.FindNode(c.StringOr("root", u.Domain[1].Name)), len(u.Domain)-1
	if root == class {
		panic(c.NewArgumentError("root", "an explanatory variable"))
	}
	if c.HasNonNull("mi") {
		c.OneOf("mi", "mi")
	}
	readEdges := func(name string) []learn.Arc {
		g := newStructure(u, u.ReadArcs(c.Arg(name), name), value.Null).graph.Skeleton()
		if !g.Neighbours(class).IsEmpty() {
			panic(value.Errorf("'%s' cannot contain the training node '%s'", name, u.Domain[class].Name))
		}
		return listArcs(g)
	}
	whitelist, blacklist := readEdges("whitelist"), readEdges("blacklist")
	constraints := learn.NewArcConstraints(len(u.Domain), whitelist, blacklist)
	tree := value.Must(learn.LearnAugmentingTree(c.Context(), newSample(c, c.Arg("x"), u.Names(), "x").data,
		constraints, class, root))
	trace(c, func(t tracer) {
		for _, a := range tree {
			t.printf("select %s", formatArc(u, a))
		}
		t.printf("tree rooted at %s, given the training node %s", u.Domain[root].Name, u.Domain[class].Name)
	})
	options := []value.Arg{value.Named("estimator", value.Str("mi")), value.Named("training", c.Arg("training"))}
	learning := network.WithElements(newLearningRecord(c.Name(), "none", explanatoryCount*(explanatoryCount-1)/2,
		options),
		value.Named("whitelist", buildConstraintMatrix(u, whitelist)),
		value.Named("blacklist", buildConstraintMatrix(u, blacklist)))
	return buildClassifier(u, tree, "bn.tan", learning)
}

// findTrainingNode returns the name of the class node of structure, or NULL if structure is not a classifier.
func findTrainingNode(structure value.Value) value.Value {
	return value.Field(value.Field(value.Field(structure, "learning"), "args"), "training")
}

// addClassifierAttributes returns fit with the class and training attribute of structure, if that is a classifier.
func addClassifierAttributes(structure, fit value.Value) value.Value {
	training := findTrainingNode(structure)
	if training == value.Null {
		return fit
	}
	return value.With(value.WithClass(fit, append(value.Class(structure)[:1:1], value.Class(fit)...)...), "training",
		training)
}

func classify(c *eval.Call) value.Value {
	fit := c.Arg("object")
	if !value.Inherits(fit, "bn.fit") {
		fit = c.Invoke("bn.fit", fit, c.Arg("data"))
	}
	class := fit.Attr("training")
	if class.Len() != 1 {
		panic(c.NewArgumentError("object", "a classifier from naive.bayes or tree.bayes"))
	}
	if c.HasNonNull("prior") {
		classProbabilities := value.Field(value.Field(fit, value.Labels(class)[0]), "prob")
		network.CheckWeights(c.Floats("prior"), "prior")
		if c.Arg("prior").Len() != classProbabilities.Len() {
			panic(c.NewArgumentError("prior", "a weight for each class"))
		}
		fit = c.Invoke("[[<-.bn.fit", fit, class,
			value.WithAttrsOf(value.AsVector(c.Invoke("proportions", value.Of(c.Floats("prior")))), classProbabilities))
	}
	options := append(collectSuppliedArgs(c, "prob", "debug"), value.Named("method", value.Str("exact")))
	return c.InvokeWith("predict.bn.fit", append(value.PositionalArgs(fit, class, c.Arg("data")), options...)...)
}
