package causal

import (
	"context"
	"math/bits"
	"math/rand/v2"
	"slices"

	"chordal/graphs"
)

// A Tetrad (i, j, k, l) is the polynomial cov(i, j) cov(k, l) - cov(i, k) cov(j, l).
type Tetrad [4]int

// A TetradType is a class in the typology of Kenny (1979).
type TetradType uint8

// The types of tetrad.
const (
	AnyTetrad TetradType = iota
	Within               // the four nodes are children of one latent node
	Between              // two are children of one latent node, and two of another
	Epistemic            // exactly three are children of one latent node
)

// modulus is the order of the prime field in which tetrads are evaluated.
const modulus = 1<<61 - 1

// multiplyAdd returns a*b + c in the field.
func multiplyAdd(a, b, c uint64) uint64 {
	high, low := bits.Mul64(a, b)
	return (bits.Rem64(high, low, modulus) + c) % modulus
}

// ListVanishingTetrads returns the tetrads of observed nodes, of type tetradType, that are zero in every
// linear model of the DAG m. They are evaluated at one pseudorandom point of a prime field, so by the
// Schwartz-Zippel lemma a nonzero tetrad is listed with a probability of the order of m.Len()/2^61.
func (m *Model) ListVanishingTetrads(ctx context.Context, tetradType TetradType) ([]Tetrad, error) {
	cov, err := computeGenericCovariance(m.Graph)
	if err != nil {
		return nil, err
	}
	tetrads := collector[Tetrad]{limit: MaxResultCount + 1}
	observed := m.Nodes().Difference(m.Latent).Members()
	for i, p := range observed {
		for j, q := range observed[i+1:] {
			for k, r := range observed[i+j+2:] {
				if tetrads.isFull() || ctx.Err() != nil {
					return tetrads.finish(ctx)
				}
				for _, s := range observed[i+j+k+3:] {
					for _, t := range [...]Tetrad{{p, r, s, q}, {p, q, s, r}, {p, q, r, s}} {
						if multiplyAdd(cov[t[0]][t[1]], cov[t[2]][t[3]], 0) == multiplyAdd(cov[t[0]][t[2]],
							cov[t[1]][t[3]], 0) &&
							(tetradType == AnyTetrad || m.classifyTetrad(t) == tetradType) {
							tetrads.add(t)
						}
					}
				}
			}
		}
	}
	return tetrads.finish(ctx)
}

// classifyTetrad returns the type of t, or AnyTetrad if it has none.
func (m *Model) classifyTetrad(t Tetrad) TetradType {
	nodes, inPairs, counts := m.Set(t[:]...), m.Set(), []int{0}
	for latent := range m.Latent.All() {
		indicators := m.Children(latent).Intersection(nodes)
		counts = append(counts, indicators.Len())
		if indicators.Len() == 2 {
			inPairs.AddAll(indicators)
		}
	}
	switch maxCount := slices.Max(counts); {
	case maxCount == 4:
		return Within
	case maxCount == 3:
		return Epistemic
	case inPairs.Equal(nodes):
		return Between
	}
	return AnyTetrad
}

// computeGenericCovariance returns the covariance matrix of a linear model of g with pseudorandom parameters in the
// field.
func computeGenericCovariance(g *graphs.Graph) ([][]uint64, error) {
	order, err := selectEdges(g, func(e graphs.Edge) bool { return e.Kind == graphs.Directed }).TopologicalOrder()
	if err != nil {
		return nil, err
	}
	n, random := g.Len(), rand.New(rand.NewPCG(1, 2))
	cov := make([][]uint64, n)
	for v := range n {
		cov[v] = make([]uint64, n)
		cov[v][v] = random.Uint64N(modulus)
		for u := range g.Spouses(v).All() {
			if u < v {
				cov[u][v] = random.Uint64N(modulus)
				cov[v][u] = cov[u][v]
			}
		}
	}
	// Adding a multiple of a parent to v is the same operation on a row and then on a column.
	for _, v := range order {
		for parent := range g.Parents(v).All() {
			coefficient := random.Uint64N(modulus)
			for u := range n {
				cov[v][u] = multiplyAdd(coefficient, cov[parent][u], cov[v][u])
			}
			for u := range n {
				cov[u][v] = multiplyAdd(coefficient, cov[u][parent], cov[u][v])
			}
		}
	}
	return cov, nil
}
