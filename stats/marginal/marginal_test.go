package marginal

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"chordal/graphs"
	"chordal/stats/independence"
	"chordal/stats/table"
)

// drawRegressionGraph returns a graph on 5 nodes with a context of two and three responses.
func drawRegressionGraph(random *rand.Rand) *graphs.Graph {
	g := graphs.New(5)
	for v := range 5 {
		for u := range v {
			switch {
			case random.IntN(2) == 0:
			case v < 2:
				g.Add(graphs.Undirected, u, v)
			case u < 2:
				g.Add(graphs.Directed, u, v)
			default:
				g.Add(graphs.Bidirected, u, v)
			}
		}
	}
	return g
}

func mustFit(t *testing.T, observed *table.Table, g *graphs.Graph) (fit *GraphFit, deviance float64) {
	t.Helper()
	chain, _ := g.FindChain()
	fit, err := FitRegressionGraph(t.Context(), table.FromTable(observed), g, chain.Blocks)
	if err != nil {
		t.Fatal(err)
	}
	for _, block := range fit.Blocks {
		deviance += block.Deviance
		if !block.Converged {
			t.Errorf("the fit of %v did not converge", g.Edges())
		}
	}
	return fit, deviance
}

func TestFittedTableSatisfiesTheGlobalPropertyAndIsAFixedPoint(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 20 {
		g, cells := drawRegressionGraph(random), make([]float64, 48)
		for i := range cells {
			cells[i] = float64(random.IntN(6) + trial%2) // even trials have empty cells
		}
		fit, _ := mustFit(t, table.FromCells([]int{2, 2, 2, 3, 2}, cells), g)
		statements, _ := independence.Global(g)
		for _, statement := range statements {
			if holds, _ := statement.Holds(independence.Table{Table: fit.Fitted, Tolerance: 1e-4}); !holds {
				t.Fatalf("%v fails in the fit of %v", statement, g.Edges())
			}
		}
		_, deviance := mustFit(t, fit.Fitted, g)
		if deviance > 1e-5 {
			t.Errorf("the fit of %v has deviance %g under its own model", g.Edges(), deviance)
		}
	}
}

func TestBoundaryEstimateMatchesTheClosedForm(t *testing.T) {
	bidirected := graphs.New(3)
	bidirected.Add(graphs.Bidirected, 0, 2)
	bidirected.Add(graphs.Bidirected, 1, 2)
	observed := table.FromCells([]int{2, 2, 2}, []float64{9, 0, 4, 2, 0, 7, 1, 0})
	expected := observed.Normalize([]int{0, 1})
	expected.MultiplyBy(observed.Margin([]int{0}))
	expected.MultiplyBy(observed.Margin([]int{1}).Normalize(nil))
	fit, _ := mustFit(t, observed, bidirected)
	if !slices.EqualFunc(fit.Fitted.Cells, expected.Cells, func(x, y float64) bool { return math.Abs(x-y) < 1e-6 }) {
		t.Errorf("fitted %v, expected %v", fit.Fitted.Cells, expected.Cells)
	}
}

func TestInvertReportsParametersOfNoDistribution(t *testing.T) {
	dims, interactions := []int{2, 2, 2}, ListInteractions(3)
	link := NewLink(dims, make([]Logit, 3), interactions)
	inversion, err := link.Invert(t.Context(), []float64{0, 0, 0, 6, 6, -6, 0}, NewLocalDesign(dims, interactions), nil,
		1e-10, 500)
	if err != nil || inversion.Residual < 1 {
		t.Errorf("residual %g and error %v, expected a residual above 1", inversion.Residual, err)
	}
}

// About one of these tables in 750 does not converge, and its fit reports that.
func TestVerySparseTablesAlmostAlwaysConverge(t *testing.T) {
	failureCount := 0
	random, g := rand.New(rand.NewPCG(5, 6)), graphs.New(5)
	g.Add(graphs.Undirected, 0, 1)
	g.Add(graphs.Directed, 0, 2)
	g.Add(graphs.Directed, 1, 4)
	g.Add(graphs.Bidirected, 2, 3)
	g.Add(graphs.Bidirected, 3, 4)
	for trial := range 300 {
		if trial == 150 {
			g.Add(graphs.Directed, 1, 2)
			g.Add(graphs.Directed, 0, 3)
		}
		cells := make([]float64, 32)
		for range 30 {
			u, v, e, f := random.IntN(2), random.IntN(2), random.NormFloat64(), random.NormFloat64()
			cell := u + 2*v
			for i, mean := range []float64{float64(u) + e - 0.5, e + f, float64(v) + f - 0.5} {
				if mean+random.NormFloat64() > 0 {
					cell += 4 << i
				}
			}
			cells[cell]++
		}
		chain, _ := g.FindChain()
		counts := table.FromTable(table.FromCells([]int{2, 2, 2, 2, 2}, cells))
		fit, err := FitRegressionGraph(t.Context(), counts, g, chain.Blocks)
		if err != nil {
			t.Fatal(err)
		}
		for _, block := range fit.Blocks {
			if !block.Converged {
				failureCount++
			}
		}
	}
	if failureCount > 2 {
		t.Errorf("%d of 300 fits did not converge", failureCount)
	}
}
