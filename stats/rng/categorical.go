package rng

import (
	"math"
	"sort"

	"chordal/graphs/base/indices"
)

// guideBits is the number of high bits of a random word that index the guide table.
const guideBits = 6

// A Categorical is a distribution over indexes, preprocessed for repeated draws by inversion.
type Categorical struct {
	// guide holds the 1-based outcome for each interval of the uniform that maps to a single outcome, and 0
	// where cumulativeProbs must be searched.
	guide           [1 << guideBits]uint8
	outcomeIndexes  []int     // in decreasing order of probability
	cumulativeProbs []float64 // up to each outcome but the last
}

// NewCategorical returns the distribution with the probabilities probs, which must sum to 1.
func NewCategorical(probs []float64) *Categorical {
	d := &Categorical{outcomeIndexes: make([]int, 0, len(probs)), cumulativeProbs: make([]float64, 0, len(probs))}
	sum := 0.0
	for i, o := range sortByDescendingProbability(probs) {
		// Rounding error must never select an outcome of probability 0.
		if i > 0 && o.prob == 0 {
			break
		}
		// the first interval that starts above the previous cumulative probability
		firstInterval := int(sum*(1<<guideBits)) + 1
		sum += o.prob
		if i == 0 {
			firstInterval = 0
		}
		for k := firstInterval; k < min(int(sum*(1<<guideBits)), len(d.guide)) && o.index < math.MaxUint8; k++ {
			d.guide[k] = uint8(o.index + 1)
		}
		d.outcomeIndexes, d.cumulativeProbs = append(d.outcomeIndexes, o.index), append(d.cumulativeProbs, sum)
	}
	d.cumulativeProbs = d.cumulativeProbs[:len(d.cumulativeProbs)-1]
	return d
}

// Draw returns one 0-based outcome index.
func (d *Categorical) Draw(g *Generator) int {
	g.prepareDraw()
	return d.lookupOutcome(g.twister.Uint32())
}

func (d *Categorical) lookupOutcome(word uint32) int {
	guideEntry := d.guide[word>>(32-guideBits)]
	if guideEntry > 0 {
		return int(guideEntry) - 1
	}
	return d.searchOutcome(word)
}

func (d *Categorical) searchOutcome(word uint32) int {
	const maxLinearSearch = 32
	u, exceededCount := toUniform(word), 0
	if len(d.cumulativeProbs) > maxLinearSearch {
		return d.outcomeIndexes[sort.SearchFloat64s(d.cumulativeProbs, u)]
	}
	// A branch-free count is faster than an early exit, which would be mispredicted.
	for _, cumulativeProb := range d.cumulativeProbs {
		exceededCount += indices.OneIf(u > cumulativeProb)
	}
	return d.outcomeIndexes[exceededCount]
}

// A CategoricalTable holds one distribution in each column. Each is preprocessed on its first draw.
type CategoricalTable struct {
	probs         []float64
	outcomeCount  int
	distributions []*Categorical
}

// NewCategoricalTable returns the table whose columns are consecutive runs of outcomeCount elements of probs. A
// column that starts with NaN is undefined.
func NewCategoricalTable(probs []float64, outcomeCount int) *CategoricalTable {
	return &CategoricalTable{probs, outcomeCount, make([]*Categorical, len(probs)/outcomeCount)}
}

// Draw sets codes[i] to a 1-based outcome drawn from column columns[i]. A negative or undefined column gives
// math.MinInt32, and consumes no random number.
func (t *CategoricalTable) Draw(g *Generator, columns []int, codes []int32) {
	g.prepareDraw()
	for i, column := range columns {
		if uint(column) >= uint(len(t.distributions)) || t.distributions[column] == nil {
			if column < 0 || math.IsNaN(t.probs[column*t.outcomeCount]) {
				codes[i] = math.MinInt32
				continue
			}
			t.distributions[column] = NewCategorical(t.probs[column*t.outcomeCount:][:t.outcomeCount])
		}
		codes[i] = int32(t.distributions[column].lookupOutcome(g.twister.Uint32())) + 1
	}
}
