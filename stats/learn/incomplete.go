package learn

import (
	"fmt"
	"math"
	"slices"

	"chordal/graphs/base/cache"
	"chordal/graphs/base/indices"
	"chordal/stats/linalg"
	"chordal/stats/table"
)

// Incomplete implements Data for cases with missing values. Each family and each test uses the cases in which all
// its own variables are observed.
type Incomplete struct {
	Data // provides Len and Parameters, which do not depend on the cases

	total float64
	// selectObserved returns the cases in which vars are all observed, with vars renumbered from 0.
	selectObserved func(vars []int) Data
}

// NewIncompleteDiscrete returns the Data of cases, whose codes are valid or missing.
func NewIncompleteDiscrete(cases *table.Cases) *Incomplete {
	total := 0.0
	for row := range cases.Rows {
		total += cases.Weight(row)
	}
	emptyCases := &table.Cases{Dims: cases.Dims, Columns: make([][]int32, len(cases.Dims))}
	emptyData := Discrete{Counts: table.FromCases(emptyCases)}
	return &Incomplete{emptyData, total, func(vars []int) Data {
		selectedCases := &table.Cases{
			Rows: cases.Rows, Dims: indices.Pick(cases.Dims, vars), Columns: indices.Pick(cases.Columns, vars),
			Weights: cases.Weights,
		}
		if table.Size(selectedCases.Dims) <= float64(cases.Rows) {
			if margin, err := selectedCases.Tabulate(indices.Range(len(vars))); err == nil {
				return Discrete{Counts: table.FromTable(margin)}
			}
		}
		completeCases, _ := selectedCases.DropIncomplete() // fails only on an invalid code
		return Discrete{Counts: table.FromCases(completeCases)}
	}}
}

// NewIncompleteGaussian returns the Data of columns, which have equal lengths and NaN for a missing value.
func NewIncompleteGaussian(columns [][]float64) *Incomplete {
	emptyData := Gaussian{scatter: linalg.Matrix{Rows: len(columns)}}
	return &Incomplete{emptyData, float64(len(columns[0])), func(vars []int) Data {
		selectedColumns := indices.Pick(columns, vars)
		rows := indices.Where(len(columns[0]), func(row int) bool {
			return !slices.ContainsFunc(selectedColumns, func(x []float64) bool { return math.IsNaN(x[row]) })
		})
		if len(rows) == 0 {
			return Gaussian{scatter: linalg.New(len(vars), len(vars))}
		}
		x := linalg.New(len(rows), len(vars))
		for j, column := range selectedColumns {
			target := x.Col(j)
			for i, row := range rows {
				target[i] = column[row]
			}
		}
		return NewGaussian(x)
	}}
}

// Total implements Data. It includes the incomplete cases.
func (d *Incomplete) Total() float64 { return d.total }

// LogLik implements Data. Families have different cases, so their values are not comparable.
func (d *Incomplete) LogLik(v int, parents []int) float64 {
	logLik, _ := computeObservedLogLik(d, v, parents)
	return logLik
}

// Test implements Data.
func (d *Incomplete) Test(statistic Statistic, u, v int, conditioningSet []int) (Test, error) {
	vars := append([]int{u, v}, conditioningSet...)
	return d.selectObserved(vars).Test(statistic, 0, 1, indices.Range(len(vars))[2:])
}

// computeInformation returns the likelihood ratio statistic of u and v given conditioningSet, scaled from its own
// cases to Total, so that it is proportional to the mutual information.
func (d *Incomplete) computeInformation(u, v int, conditioningSet []int) (float64, error) {
	vars := append([]int{u, v}, conditioningSet...)
	observed := d.selectObserved(vars)
	if observed.Total() <= float64(len(vars)) {
		return 0, nil
	}
	information, err := computeMutualInformation(observed, 0, 1, indices.Range(len(vars))[2:]...)
	return information * d.total / observed.Total(), err
}

// computeObservedLogLik returns the log-likelihood of v given parents, and the number of cases that it is based on.
func computeObservedLogLik(data Data, v int, parents []int) (logLik, caseCount float64) {
	if d, ok := data.(*Incomplete); ok {
		data, v, parents = d.selectObserved(append([]int{v}, parents...)), 0, indices.Range(len(parents) + 1)[1:]
	}
	return data.LogLik(v, parents), data.Total()
}

// NewNodeAverageScore returns the score whose term for a node is its log-likelihood per observed case of its family,
// minus penalty / data.Total() for each parameter.
func NewNodeAverageScore(data Data, penalty float64) Score {
	_, isIncomplete := data.(*Incomplete)
	return Score{Equivalent: !isIncomplete, Local: func(v int, parents []int) float64 {
		logLik, caseCount := computeObservedLogLik(data, v, parents)
		if caseCount == 0 {
			return math.Inf(-1)
		}
		return logLik/caseCount - penalty*data.Parameters(v, parents)/data.Total()
	}}
}

// NewNodeAverageBIC returns a score that equals BIC divided by the number of cases on complete data. On incomplete
// data, the averages of two families differ by chance alone by more than BIC's penalty, because their cases differ. So
// a node's term is built from differences on equal cases: it is the term without the weakest parent, plus that parent's
// gain in BIC per case on the cases of the whole family.
func NewNodeAverageBIC(data Data) Score {
	penalty := math.Log(data.Total()) / 2
	d, isIncomplete := data.(*Incomplete)
	if !isIncomplete {
		return NewNodeAverageScore(data, penalty)
	}
	const maxCachedTerms = 1 << 18
	terms := &cache.Cache[string, float64]{Capacity: maxCachedTerms}
	var computeTerm func(v int, parents []int) float64
	computeTerm = func(v int, parents []int) float64 {
		family := append([]int{v}, parents...)
		slices.Sort(family[1:])
		key := fmt.Sprint(family)
		if term, ok := terms.Get(key); ok {
			return term
		}
		term, weakestParent := computeWeakestGain(d.selectObserved(family), penalty)
		if weakestParent > 0 {
			term += computeTerm(v, slices.Delete(family, weakestParent, weakestParent+1)[1:])
		}
		return terms.Add(key, term, 1)
	}
	return Score{Equivalent: true, Local: computeTerm}
}

// computeWeakestGain returns the parent that adds the minimum to the penalized log-likelihood per case of variable 0 of
// family, whose other variables are its parents, and that gain. If there is no parent or no estimate, it returns the
// penalized log-likelihood per case and 0.
func computeWeakestGain(family Data, penalty float64) (minGain float64, weakestParent int) {
	if family.Total() == 0 {
		return math.Inf(-1), 0
	}
	computeAverage := func(parents []int) float64 {
		return (family.LogLik(0, parents) - penalty*family.Parameters(0, parents)) / family.Total()
	}
	parents := indices.Range(family.Len())[1:]
	average := computeAverage(parents)
	if len(parents) == 0 || math.IsInf(average, -1) {
		return average, 0
	}
	for _, parent := range parents {
		gain := average - computeAverage(indices.Without(parents, parent))
		if weakestParent == 0 || gain < minGain {
			minGain, weakestParent = gain, parent
		}
	}
	return minGain, weakestParent
}
