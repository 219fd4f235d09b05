package gauss

import (
	"context"
	"math"
	"slices"
	"sync"

	"chordal/graphs"
	"chordal/graphs/base/cache"
	"chordal/stats/linalg"
)

// A Sample is the covariance matrix S of N cases, with a cache for repeated tests on its margins. It is safe
// for concurrent use.
type Sample struct {
	S linalg.Matrix
	N float64

	// inverses is keyed by the set of variables, and the cost is the number of cells. It has no Capacity:
	// getInverse and Split enforce maxCachedCells, so that nothing is evicted during concurrent calls.
	inverses cache.Cache[string, func() marginInverse]
}

const (
	minCachedSize  = 16      // for a smaller conditioning set, factorizing is as fast as a lookup
	maxCachedCells = 1 << 23 // the total over the cached inverses
)

// A marginInverse is the inverse k of the covariance matrix of variables, which are in increasing order.
type marginInverse struct {
	variables []int
	k         linalg.Matrix
	err       error
}

// LogLik returns the maximized log-likelihood of the concentration graph g on variables, omitting the
// constant -N p log(2 pi) / 2. A nil g is the saturated model.
func (s *Sample) LogLik(
	ctx context.Context, variables []int, g *graphs.Graph,
) (logLik float64, converged bool, err error) {
	margin := s.S.Select(variables, variables)
	if g == nil {
		logDet, err := LogDet(margin)
		return MaximizedLogLik(logDet, len(variables), s.N), true, err
	}
	fit, err := FitConcentrationGraph(ctx, margin, g, Control{})
	if err != nil {
		return 0, false, err
	}
	return fit.LogLikelihood(margin, s.N), fit.Converged, nil
}

// Deviance returns the likelihood ratio statistic for the independence of u and v given conditioningSet:
// -N log(1 - r^2) for their partial correlation r.
func (s *Sample) Deviance(u, v int, conditioningSet []int) (float64, error) {
	var rSquared float64
	lastIndex := len(conditioningSet) + 1
	switch {
	case len(conditioningSet) == 0:
		rSquared = computeSquaredCorrelation(s.S, u, v)
	case len(conditioningSet) < minCachedSize:
		variables := append(slices.Clip(conditioningSet), u, v)
		factor, err := factorize(s.S.Select(variables, variables))
		if err != nil {
			return 0, err
		}
		ratio := factor.U.At(lastIndex-1, lastIndex) / factor.U.At(lastIndex, lastIndex)
		return s.N * math.Log1p(ratio*ratio), nil
	default:
		cliqueInverse := s.getInverse(s.newVariableSet(u, v, conditioningSet))
		if cliqueInverse.err != nil {
			return 0, cliqueInverse.err
		}
		i, _ := slices.BinarySearch(cliqueInverse.variables, u)
		j, _ := slices.BinarySearch(cliqueInverse.variables, v)
		rSquared = computeSquaredCorrelation(cliqueInverse.k, i, j)
	}
	if 1-rSquared < singularityTolerance {
		return 0, ErrSingular
	}
	return -s.N * math.Log1p(-rSquared), nil
}

func computeSquaredCorrelation(m linalg.Matrix, i, j int) float64 {
	return m.At(i, j) / m.At(i, i) * (m.At(i, j) / m.At(j, j))
}

func (s *Sample) newVariableSet(u, v int, conditioningSet []int) graphs.Set {
	set := graphs.NewSet(s.S.Rows, conditioningSet...)
	set.Add(u)
	set.Add(v)
	return set
}

// getInverse returns the inverse for the clique set, and caches it for the tests of the clique's other edges.
// It evicts nothing: a recomputed inverse differs in rounding from a downdated one, so results would depend
// on the order of concurrent calls.
func (s *Sample) getInverse(set graphs.Set) marginInverse {
	key := set.Key()
	if invert, ok := s.inverses.Get(key); ok {
		return invert()
	}
	variables := set.Members()
	invert := sync.OnceValue(func() marginInverse {
		k, err := Invert(s.S.Select(variables, variables))
		return marginInverse{variables, k, err}
	})
	if s.inverses.TotalCost() <= maxCachedCells {
		invert = s.inverses.Add(key, invert, len(variables)*len(variables))
	}
	return invert()
}

// SplitClique caches the inverses for the two cliques that remain of u, v and conditioningSet when the edge between
// u and v is deleted. They are downdated from the inverse for the full clique in quadratic time. It must not
// run concurrently with other methods, so that no result depends on the order of calls.
func (s *Sample) SplitClique(u, v int, conditioningSet []int) {
	if len(conditioningSet) <= minCachedSize {
		return
	}
	set := s.newVariableSet(u, v, conditioningSet)
	cliqueInverse := s.getInverse(set)
	if s.inverses.TotalCost() > maxCachedCells {
		s.inverses.Clear()
	} else {
		s.inverses.Delete(set.Key())
	}
	cliqueSize := len(conditioningSet) + 1
	for _, removedVariable := range []int{u, v} {
		set.Remove(removedVariable)
		if cliqueInverse.err == nil {
			downdate := sync.OnceValue(func() marginInverse { return cliqueInverse.removeVariable(removedVariable) })
			s.inverses.Add(set.Key(), downdate, cliqueSize*cliqueSize)
		}
		set.Add(removedVariable)
	}
}

// removeVariable returns the inverse for the variables of m other than v.
func (m marginInverse) removeVariable(v int) marginInverse {
	index, _ := slices.BinarySearch(m.variables, v)
	k := linalg.New(m.k.Rows-1, m.k.Rows-1)
	removedColumn := slices.Delete(slices.Clone(m.k.Col(index)), index, index+1)
	for j := range k.Cols {
		sourceColumn := m.k.Col(j)
		if j >= index {
			sourceColumn = m.k.Col(j + 1)
		}
		copy(k.Col(j)[copy(k.Col(j), sourceColumn[:index]):], sourceColumn[index+1:])
		linalg.AddScaled(k.Col(j), -removedColumn[j]/m.k.At(index, index), removedColumn)
	}
	return marginInverse{variables: slices.Delete(slices.Clone(m.variables), index, index+1), k: k}
}
