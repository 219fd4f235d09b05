package pcalg

import (
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/graphargs"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/graphs/causal"
	"chordal/stats/learn"
	"chordal/stats/linalg"
)

var effectBuiltins = []eval.Builtin{
	{
		Name: "ida", Fn: estimateEffects,
		Params: `x.pos, y.pos, mcov, graphEst, method = c("local", "optimal", "global"), y.notparent = FALSE, ` +
			`verbose = FALSE, all.dags = NA, type = c("cpdag", "pdag")`,
		Help: "Estimates the possible total effects of one variable on another, given the covariance matrix and an " +
			"equivalence class.\n\nThe local method adjusts for each possible set of parents of x, the optimal " +
			"method " +
			"for the set with the smallest variance in each such case, and the global method gives one effect for " +
			"each DAG.",
		Example: examplePC + "ida(1, 5, cov(x), fit@graph)",
	},
	{
		Name: "idaFast", Params: "x.pos, y.pos.set, mcov, graphEst", Fn: func(c *eval.Call) value.Value {
			g, data := readEffectModel(c)
			x, outcomes := readPosition(c, "x.pos", g.Len()), readPositions(c, "y.pos.set", g.Len())
			parentSets := value.Must(causal.ListPossibleParents(c.Context(), g.Graph, x, false))
			effects := linalg.New(len(outcomes), len(parentSets))
			for j, parents := range parentSets {
				c.CheckInterrupt()
				for i, y := range outcomes {
					effects.Set(i, j, adjustForParents(data, x, y, parents))
				}
			}
			return convert.FromMatrix(effects, value.AsStrings(value.ToOneBased(outcomes)), nil)
		},
		Help:    "Is the local ida for several outcomes, with a row for each.",
		Example: examplePC + "idaFast(1, 4:5, cov(x), fit@graph)",
	},
}

// readEffectModel reads the arguments graphEst and mcov.
func readEffectModel(c *eval.Call) (*convert.Graph, learn.Gaussian) {
	g, covariance := readPDAG(c, "graphEst"), convert.AsSquareMatrix(c.Arg("mcov"), "mcov")
	if covariance.Rows != g.Len() || !covariance.IsFinite() {
		panic(value.Errorf("'mcov' must be a finite covariance matrix of the %d nodes of 'graphEst'", g.Len()))
	}
	return g, learn.NewGaussianFromScatter(covariance, 0)
}

// adjustForParents returns the total effect of x on y in a DAG in which x has the specified parents.
func adjustForParents(data learn.Gaussian, x, y int, parents graphs.Set) float64 {
	if parents.Has(y) {
		return 0
	}
	return value.Must(data.ComputeAdjustedEffect(x, y, parents.Members()))
}

// listGlobalParents returns the parents of x in each DAG of the argument all.dags, or else of the class g.
func listGlobalParents(c *eval.Call, g *graphs.Graph, x int) (parentSets []graphs.Set) {
	if !value.IsMatrix(c.Arg("all.dags")) {
		return value.Map(listExtensions(c, g), func(dag *graphs.Graph) graphs.Set { return dag.Parents(x) })
	}
	dags := convert.AsMatrix(c.Arg("all.dags"), "all.dags")
	if dags.Cols != g.Len()*g.Len() {
		panic(c.NewArgumentError("all.dags", "the element dags of the result of pdag2allDags"))
	}
	for i := range dags.Rows {
		parentSets = append(parentSets, g.Set())
		for u := range g.Len() {
			if dags.At(i, x*g.Len()+u) != 0 {
				parentSets[i].Add(u)
			}
		}
	}
	return parentSets
}

func estimateEffects(c *eval.Call) value.Value {
	g, data := readEffectModel(c)
	if c.Choice("method") != "local" && g.ConsistentExtension() == nil {
		panic(value.Errorf("'graphEst' represents no DAG: %v", causal.ErrNoExtension))
	}
	class := graphargs.Choose(c.Choice("type") == "pdag", causal.MaximalPDAGs, causal.EssentialGraphs)
	violation := causal.FindViolation(g.Graph, class)
	if violation != "" {
		c.Messagef("'graphEst' is not a valid %s: %s.", c.Choice("type"), violation)
	}
	exposures := readPositions(c, "x.pos", g.Len())
	if len(exposures) == 0 || len(exposures) > 1 && c.Choice("method") != "optimal" {
		panic(c.NewArgumentError("x.pos", `one position, or several with method = "optimal"`))
	}
	effects := value.Map(readPositions(c, "y.pos", g.Len()), func(y int) value.Value {
		if slices.Contains(exposures, y) && len(exposures) > 1 {
			panic(value.Errorf("variable %d is in both 'x.pos' and 'y.pos'", y+1))
		}
		oriented := g.WithEdges(g.Clone())
		for _, x := range exposures {
			if c.Bool("y.notparent") && oriented.IsAdjacent(x, y) {
				oriented.Direct(x, y)
			}
		}
		if c.Choice("method") == "optimal" {
			return estimateOptimally(c, oriented, data, exposures, y)
		}
		return estimateByParents(c, oriented, data, exposures[0], y)
	})
	if len(effects) == 1 {
		return effects[0]
	}
	return value.Of(effects)
}

// reportEffect prints an estimate if the argument verbose is true.
func reportEffect(c *eval.Call, g *convert.Graph, x, y int, adjustmentSet graphs.Set, effect float64) {
	if c.Bool("verbose") {
		c.Printf("Effect of %s on %s given %s: %.7g\n", g.Names[x], g.Names[y], g.FormatSet(adjustmentSet.Members()),
			effect)
	}
}

func estimateByParents(c *eval.Call, g *convert.Graph, data learn.Gaussian, x, y int) value.Value {
	var parentSets []graphs.Set
	if c.Choice("method") == "global" {
		parentSets = listGlobalParents(c, g.Graph, x)
	} else {
		parentSets = value.Must(causal.ListPossibleParents(c.Context(), g.Graph, x, c.Choice("type") == "pdag"))
	}
	return value.Of(value.Map(parentSets, func(parents graphs.Set) float64 {
		effect := adjustForParents(data, x, y, parents)
		reportEffect(c, g, x, y, parents, effect)
		return effect
	}))
}

// estimateOptimally returns the joint effects of exposures on y, with a column for each orientation of the edges at
// the exposures. An effect that no adjustment identifies is NA.
func estimateOptimally(c *eval.Call, g *convert.Graph, data learn.Gaussian, exposures []int, y int) value.Value {
	orientations := value.Must(causal.ListLocalOrientations(c.Context(), g.Graph, exposures))
	effects := linalg.New(len(exposures), len(orientations))
	for j, orientation := range orientations {
		c.CheckInterrupt()
		adjustment := causal.FindOptimalAdjustment(orientation.ConsistentExtension(), g.Set(exposures...), y)
		for i, x := range exposures {
			regressors := adjustment.Set.Union(adjustment.Causes).Difference(g.Set(x))
			switch {
			case !adjustment.Causes.Has(x):
			case adjustment.IsValid:
				effects.Set(i, j, adjustForParents(data, x, y, regressors))
			default:
				effects.Set(i, j, value.NA())
			}
			reportEffect(c, g, x, y, regressors, effects.At(i, j))
		}
	}
	return convert.FromMatrix(effects, nil, nil)
}
