package infer

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"chordal/graphs/base/indices"
	"chordal/graphs/base/progress"
	"chordal/stats/exact"
	"chordal/stats/table"
)

// Predictions holds a variable's distribution in each case, or nil where it is undefined. Cases may share a
// slice.
type Predictions [][]float64

// Predict conditions on findings and, for each of cases, on its non-missing values. It returns the
// distributions of each of responses, and the probability of each case.
func (t *Tree) Predict(
	ctx context.Context, findings []Finding, cases Cases, responses []int,
) ([]Predictions, []float64, error) {
	predictions, probabilities := make([]Predictions, len(responses)), make([]float64, cases.Rows)
	for i := range predictions {
		predictions[i] = make(Predictions, cases.Rows)
	}
	err := t.forEachPosterior(ctx, findings, cases, indices.Range(cases.Rows), func(rows []int, p *Posterior) {
		for i, v := range responses {
			marginal := p.Marginal(v).Cells
			for _, row := range rows {
				predictions[i][row], probabilities[row] = marginal, math.Exp(p.LogEvidence)
			}
		}
	})
	return predictions, probabilities, err
}

// forEachPosterior calls visit once for each group of rows with equal values in cases, with the posterior
// given findings and those values. It skips groups of probability 0.
func (t *Tree) forEachPosterior(
	ctx context.Context, findings []Finding, cases Cases, rows []int, visit func(rows []int, p *Posterior),
) error {
	return t.forEachEvidence(ctx, findings, cases, rows, func(group []int, evidence []Finding) error {
		p, err := t.Propagate(ctx, evidence)
		if err == nil {
			visit(group, p)
		}
		return err
	})
}

// forEachEvidence calls visit once for each group of rows with equal values in cases, with findings and those values
// as the evidence. It stops at the first error other than ErrImpossible.
func (t *Tree) forEachEvidence(
	ctx context.Context, findings []Finding, cases Cases, rows []int, visit func(rows []int, evidence []Finding) error,
) error {
	observedNodes := cases.listObservedNodes()
	groups := groupEqualRows(rows, observedNodes, func(v, row int) int32 { return cases.Columns[v][row] })
	for doneCount, group := range groups {
		progress.Report(ctx, "distinct cases predicted", doneCount, len(groups))
		evidence := slices.Clone(findings)
		for _, v := range observedNodes {
			code := cases.Columns[v][group[0]]
			if code > 0 {
				evidence = append(evidence, t.NewObservation(v, int(code)-1))
			}
		}
		if err := visit(group, evidence); err != nil && !errors.Is(err, ErrImpossible) {
			return err
		}
	}
	return nil
}

// PredictFromParents returns the distribution of the discrete node v given its parents in each of cases.
func (n Network) PredictFromParents(cases Cases, v int) Predictions {
	t, predictions := n.Tables[v], make(Predictions, cases.Rows)
	for firstRow, columns := range locateBlocks(cases.Cases, t, 1) {
		for i, column := range columns {
			if column >= 0 && !math.IsNaN(t.Cells[column*t.Dims[0]]) {
				predictions[firstRow+i] = t.Cells[column*t.Dims[0]:][:t.Dims[0]]
			}
		}
	}
	return predictions
}

// Predict returns the distribution of the discrete node v, which must have no column, given the non-missing
// values of each of cases. No table may contain NaN.
func (n Network) Predict(ctx context.Context, cases Cases, v int) (Predictions, error) {
	// The tables of nodes outside the ancestral set sum to 1, so they are omitted.
	queryNodes := append(cases.listObservedNodes(), v)
	ancestralNodes := n.DAG.AncestralSet(n.DAG.Set(queryNodes...)).Members()
	predictions, incompleteRows := make(Predictions, cases.Rows), indices.Range(cases.Rows)
	if len(ancestralNodes) == len(queryNodes) {
		var err error
		incompleteRows, err = n.predictComplete(ctx, cases, v, ancestralNodes, predictions)
		if err != nil || incompleteRows == nil {
			return predictions, err
		}
	}
	tree, err := BuildTree(ctx, cases.Dims, indices.Pick(n.Tables, ancestralNodes))
	if err != nil {
		return nil, err
	}
	return predictions, tree.forEachPosterior(ctx, nil, cases, incompleteRows, func(rows []int, p *Posterior) {
		marginal := p.Marginal(v).Cells
		for _, row := range rows {
			predictions[row] = marginal
		}
	})
}

// predictComplete fills predictions by weighting each level of v by the likelihood of nodes in the complete
// case, which needs no junction tree. It returns the rows in which a code is missing.
func (n Network) predictComplete(
	ctx context.Context, cases Cases, v int, nodes []int, predictions Predictions,
) (incompleteRows []int, err error) {
	levelCount := cases.Dims[v]
	logValues := make([]float64, levelCount*cases.Rows)
	candidateCases := Cases{Cases: &table.Cases{Rows: cases.Rows, Columns: slices.Clone(cases.Columns)}}
	for level := range levelCount {
		candidateCases.Columns[v] = slices.Repeat([]int32{int32(level) + 1}, cases.Rows)
		logLiks, err := n.LogLiks(ctx, candidateCases, nodes)
		if err != nil {
			return nil, err
		}
		for row, logLik := range logLiks {
			logValues[row*levelCount+level] = logLik
		}
	}
	for row := range cases.Rows {
		rowValues := logValues[row*levelCount:][:levelCount]
		maxLog := findMaxLog(rowValues)
		if math.IsNaN(rowValues[0]) {
			incompleteRows = append(incompleteRows, row)
			continue
		}
		total := exact.Sum(transformCells(rowValues, func(logValue float64) float64 {
			return computeRelativeWeight(logValue, maxLog)
		}))
		if total > 0 {
			divideCells(rowValues, total)
			predictions[row] = rowValues
		}
	}
	return incompleteRows, nil
}

// PredictMeans returns the expectation of the Gaussian node v, which must have no column, given the
// non-missing values of each of cases.
func (n Network) PredictMeans(ctx context.Context, cases Cases, v int) ([]float64, error) {
	predictions := n.NewCases(cases.Rows)
	predictions.Numbers[v] = make([]float64, cases.Rows)
	return predictions.Numbers[v], n.fillMeans(ctx, cases, predictions)
}

// fillMeans sets each value of imputedCases that is missing in cases to its expectation given the non-missing
// values of that case.
func (n Network) fillMeans(ctx context.Context, cases, imputedCases Cases) error {
	joint, err := n.ToNormal()
	if err != nil {
		return err
	}
	observedNodes, targetNodes := cases.listObservedNodes(), imputedCases.listObservedNodes()
	isMissing := func(u, row int) bool { return math.IsNaN(cases.Numbers[u][row]) }
	incompleteNodes := slices.DeleteFunc(slices.Clone(observedNodes), func(u int) bool {
		return !floats.HasNaN(cases.Numbers[u])
	})
	for _, rows := range groupEqualRows(indices.Range(cases.Rows), incompleteNodes, func(u, row int) int32 {
		return int32(indices.OneIf(isMissing(u, row)))
	}) {
		predictors := slices.DeleteFunc(slices.Clone(observedNodes), func(u int) bool { return isMissing(u, rows[0]) })
		missingNodes := indices.Without(targetNodes, predictors...)
		if len(missingNodes) == 0 {
			continue
		}
		regressions, err := joint.computeRegressions(missingNodes, predictors)
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		for i, r := range regressions {
			means := imputedCases.Numbers[missingNodes[i]]
			for _, row := range rows {
				means[row] = r.Coefficients[0]
				for j, u := range r.Parents {
					means[row] += r.Coefficients[j+1] * cases.Numbers[u][row]
				}
			}
		}
	}
	return nil
}
