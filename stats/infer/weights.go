package infer

import (
	"math"
	"slices"

	"chordal/graphs/base/indices"
)

// ComputeRelativeWeights converts logWeights to weights whose maximum is 1, unless all are 0. NaN becomes 0.
func ComputeRelativeWeights(logWeights []float64) []float64 {
	maxLog := findMaxLog(logWeights)
	return transformCells(slices.Clone(logWeights), func(logValue float64) float64 {
		return computeRelativeWeight(logValue, maxLog)
	})
}

// findMaxLog returns the maximum of logValues, ignoring NaN. It is at least -math.MaxFloat64.
func findMaxLog(logValues []float64) float64 {
	maxLog := -math.MaxFloat64
	for _, logValue := range logValues {
		if logValue > maxLog {
			maxLog = logValue
		}
	}
	return maxLog
}

func computeRelativeWeight(logValue, maxLog float64) float64 {
	switch {
	case logValue == maxLog:
		return 1
	case logValue > math.Inf(-1):
		return math.Exp(logValue - maxLog)
	}
	return 0
}

// A WeightedProportion accumulates, in batches, the weighted proportion of cases in which an event occurs. It supports
// weights that would underflow a float64.
type WeightedProportion struct {
	eventWeight, totalWeight float64 // in units of exp(logScale)
	logScale                 float64
}

// AddUnweighted is Add for rejection sampling: a case has weight 1 if isAccepted, and otherwise 0.
func (s *WeightedProportion) AddUnweighted(isEvent, isAccepted []bool) {
	var eventCount, acceptedCount int
	for i, isCaseAccepted := range isAccepted {
		eventCount = eventCount + indices.OneIf(isCaseAccepted)&indices.OneIf(isEvent[i])
		acceptedCount = acceptedCount + indices.OneIf(isCaseAccepted)
	}
	s.eventWeight, s.totalWeight = s.eventWeight+float64(eventCount), s.totalWeight+float64(acceptedCount)
}

// Add accumulates a batch of cases with the event indicators isEvent and the weights exp(logWeights).
func (s *WeightedProportion) Add(isEvent []bool, logWeights []float64) {
	maxLog := findMaxLog(logWeights)
	if s.totalWeight == 0 {
		s.logScale = maxLog
	} else if maxLog > s.logScale {
		scale := math.Exp(s.logScale - maxLog)
		*s = WeightedProportion{s.eventWeight * scale, s.totalWeight * scale, maxLog}
	}
	for i, logValue := range logWeights {
		weight := computeRelativeWeight(logValue, s.logScale)
		s.eventWeight, s.totalWeight = s.eventWeight+weight*float64(indices.OneIf(isEvent[i])), s.totalWeight+weight
	}
}

// Value returns the proportion, or NaN if the total weight is 0.
func (s *WeightedProportion) Value() float64 { return s.eventWeight / s.totalWeight }
