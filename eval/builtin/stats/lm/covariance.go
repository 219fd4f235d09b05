package lm

import (
	"slices"

	"chordal/eval"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
	"chordal/stats/glm"
	"chordal/stats/linalg"
)

// computeUnscaledCovariance returns the inverse of X'WX, and the indexes of the non-aliased coefficients that it
// covers.
func (m *model) computeUnscaledCovariance() (covariance linalg.Matrix, estimableColumns []int) {
	qr := m.readQR()
	if qr.Rank == 0 {
		return covariance, nil
	}
	return m.c.RunInterruptible(qr.Rank*qr.Rank*qr.Rank, qr.UnscaledCovariance), qr.Pivot[:qr.Rank]
}

// buildCovarianceMatrix returns cells, the covariances of estimableColumns, as a matrix. If the argument complete
// is TRUE, the matrix has NA rows and columns for the other names.
func buildCovarianceMatrix(c *eval.Call, cells []float64, estimableColumns []int, names []string) value.Value {
	if !c.Bool("complete") {
		return newMatrix(cells, len(estimableColumns), len(estimableColumns), indices.Pick(names, estimableColumns),
			indices.Pick(names, estimableColumns))
	}
	p := len(names)
	completeMatrix := value.Of(slices.Repeat([]float64{value.NA()}, p*p))
	if len(estimableColumns) > 0 {
		completeMatrix.Put(value.ComputeCellPositions([]int{p, p}, [][]int{estimableColumns, estimableColumns}),
			value.Of(cells))
	}
	return newMatrix(completeMatrix.V, p, p, names, names)
}

func computeCovariance(c *eval.Call) value.Value {
	m := readModel(c, "object")
	covariance, estimableColumns := m.computeUnscaledCovariance()
	if !value.Inherits(m.object, "mlm") {
		dispersion, _ := m.readDispersion()
		return buildCovarianceMatrix(c, scaleVector(covariance.Data, dispersion), estimableColumns,
			m.coefficientNames())
	}
	var names []string
	var stackedColumns []int
	for _, response := range m.splitResponses() {
		stackedColumns = append(stackedColumns, value.Map(estimableColumns, func(j int) int {
			return len(names) + j
		})...)
		names = append(names, value.Map(m.coefficientNames(), func(name string) string {
			return response.Name + ":" + name
		})...)
	}
	residuals := linalg.Matrix{Rows: m.caseCount(), Cols: len(m.splitResponses()), Data: m.computeResiduals("pearson")}
	return buildCovarianceMatrix(c,
		glm.MultivariateCovariance(residuals, covariance, m.readNumber("df.residual")).Data, stackedColumns, names)
}

func extractSummaryCovariance(c *eval.Call) value.Value {
	m := readModel(c, "object")
	cells, names := m.readNumbers("cov.scaled"), value.Names(m.field("aliased"))
	if cells == nil {
		cells = scaleVector(m.readSizedNumbers("cov.unscaled", len(m.coefficientNames())*len(m.coefficientNames())),
			m.readNumber("sigma")*m.readNumber("sigma"))
	}
	return buildCovarianceMatrix(c, cells, value.Match(value.Of(m.coefficientNames()), value.Of(names)), names)
}
