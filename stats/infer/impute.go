package infer

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"chordal/graphs/base/indices"
)

// An Imputation is a method of imputing the missing values of a case.
type Imputation uint8

// In a Gaussian network every method imputes means.
const (
	FromParents Imputation = iota // each node's mode given its parents, which are imputed first
	JointMode                     // the mode of the joint distribution of the missing values
)

// Impute returns a copy of cases, which must have a column for every node, with the missing values imputed by
// method. A case of probability 0 is left unchanged. Unless method is FromParents, no table may contain NaN.
func (n Network) Impute(ctx context.Context, cases Cases, method Imputation) (Cases, error) {
	imputedCases := n.NewCases(cases.Rows)
	for v := range cases.Columns {
		imputedCases.Columns[v], imputedCases.Numbers[v] = slices.Clone(cases.Columns[v]),
			slices.Clone(cases.Numbers[v])
	}
	switch {
	case method == FromParents:
		return imputedCases, n.imputeFromParents(ctx, imputedCases)
	case n.IsDiscrete():
		return imputedCases, n.imputeStates(ctx, cases, imputedCases)
	}
	return imputedCases, n.fillMeans(ctx, cases, imputedCases)
}

func (n Network) imputeFromParents(ctx context.Context, cases Cases) error {
	order, err := n.DAG.TopologicalOrder()
	if err != nil {
		return err
	}
	for _, v := range order {
		if n.IsDiscrete() {
			fillStates(cases.Columns[v], n.PredictFromParents(cases, v))
		} else {
			fillNumbers(cases.Numbers[v], n.Regressions[v].PredictMeans(cases.Numbers, cases.Rows))
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}

func fillStates(codes []int32, predictions Predictions) {
	for row, p := range predictions {
		if codes[row] <= 0 && p != nil {
			codes[row] = int32(floats.MaxIdx(p)) + 1
		}
	}
}

func fillNumbers(numbers, estimates []float64) {
	for row, estimate := range estimates {
		if math.IsNaN(numbers[row]) {
			numbers[row] = estimate
		}
	}
}

func (n Network) imputeStates(ctx context.Context, cases, imputedCases Cases) error {
	tree, err := BuildTree(ctx, cases.Dims, n.Tables)
	if err != nil {
		return err
	}
	incompleteRows := indices.Where(cases.Rows, func(row int) bool {
		return slices.ContainsFunc(cases.Columns, func(codes []int32) bool { return codes[row] <= 0 })
	})
	return tree.forEachEvidence(ctx, nil, cases, incompleteRows, func(rows []int, evidence []Finding) error {
		levels, _, err := tree.FindMostProbable(ctx, evidence)
		for v, level := range levels {
			for _, row := range rows {
				imputedCases.Columns[v][row] = int32(level) + 1
			}
		}
		return err
	})
}
