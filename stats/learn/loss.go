package learn

// ComputeMisclassificationRate returns the proportion of state codes in predicted that differ from those in observed.
// A prediction that is NaN counts as an error.
func ComputeMisclassificationRate(predicted, observed []float64) float64 {
	errorCount := 0
	for i, state := range observed {
		if predicted[i] != state {
			errorCount++
		}
	}
	return float64(errorCount) / float64(len(observed))
}

// ComputeMeanSquaredError returns the mean of the squared differences between predicted and observed.
func ComputeMeanSquaredError(predicted, observed []float64) float64 {
	sum := 0.0
	for i, x := range observed {
		sum += (predicted[i] - x) * (predicted[i] - x)
	}
	return sum / float64(len(observed))
}
