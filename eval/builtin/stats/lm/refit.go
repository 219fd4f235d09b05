package lm

import (
	"context"

	"chordal/eval"
	"chordal/eval/formula"
	"chordal/eval/value"
	"chordal/stats/glm"
)

// A fitSummary holds the statistics of a fit that model comparison uses.
type fitSummary struct {
	deviance           float64
	rank               int
	residuals, weights []float64 // the working residuals and weights, for a glm
}

func (m *model) toFitSummary() fitSummary {
	return fitSummary{m.deviance(), int(m.readNumber("rank")), m.readNumbers("residuals"), m.weights()}
}

// newRefitter returns a function that fits the response of frame to a subset of the columns of d.
func (m *model) newRefitter(frame *formula.Frame, d *formula.Design) func(columns []int) fitSummary {
	if m.isGLM {
		problem := m.buildProblem(frame)
		return func(columns []int) fitSummary {
			subproblem := problem.WithDesign(d.Select(columns))
			fit := value.Must(m.c.RunInterruptibleEngine(problem.estimateSteps(subproblem.Design), subproblem.Fit))
			warnAboutFit(m.c, m.family(), fit)
			return fitSummary{fit.Deviance, fit.QR.Rank, problem.WorkingResiduals(fit), fit.WorkingWeights}
		}
	}
	y := subtractOffset(value.AsDoubles(frame.Response()), frame.Offset())
	weights := readCaseWeights(frame.Column("(weights)"), frame.RowCount())
	submodels := value.Must(m.c.RunInterruptibleEngine(estimateSteps(d.Design),
		func(ctx context.Context) (glm.Submodels, error) {
			return glm.NewSubmodels(ctx, d.Design, y, weights)
		}))
	return func(columns []int) fitSummary {
		m.c.CheckInterrupt()
		return m.c.RunInterruptible(len(d.Columns)*len(columns)*len(columns), func() fitSummary {
			sumOfSquares, rank := submodels.Fit(columns)
			return fitSummary{deviance: sumOfSquares, rank: rank}
		})
	}
}

// computeScoreStatistic returns Rao's statistic for extending reducedFit to fullDesign.
func computeScoreStatistic(c *eval.Call, reducedFit fitSummary, fullDesign glm.Design) float64 {
	return value.Must(c.RunInterruptibleEngine(estimateSteps(fullDesign), func(ctx context.Context) (float64, error) {
		return glm.ScoreStatistic(ctx, fullDesign, reducedFit.residuals, reducedFit.weights)
	}))
}
