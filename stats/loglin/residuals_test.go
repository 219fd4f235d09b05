package loglin

import "testing"

func TestFreemanTukeyResidualOfEmptyCell(t *testing.T) {
	actual := FreemanTukeyResidual(0, 2)
	if actual != -2 {
		t.Errorf("residual %g, expected -2", actual)
	}
}
