// Package rng draws random numbers by the algorithms that R uses, so that a seed gives the same stream as R's
// set.seed.
//
// Invalid parameters give NaN and consume no random numbers.
package rng

import (
	"encoding/binary"
	"errors"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/mathext/prng"

	"chordal/graphs/base/indices"
)

// A Generator is a Mersenne Twister. The zero value seeds itself on first use.
type Generator struct {
	// UsesRounding makes Index scale one uniform, as R did before version 3.6.
	UsesRounding bool
	// BeforeDraw, if set, is called before each draw, so that the caller can synchronize a copy of the state.
	BeforeDraw func()

	twister  prng.MT19937
	isSeeded bool
}

// StateWords is the length of a Generator's state: a position, and the twister's words.
const StateWords = 625

// Seed initializes the state as R's set.seed(seed) does.
func (g *Generator) Seed(seed int32) {
	const warmUpCount = 50
	word := uint32(seed)
	state := make([]uint32, warmUpCount+StateWords)
	for i := range state {
		word = 69069*word + 1
		state[i] = word
	}
	state[warmUpCount] = StateWords - 1 // the position: every word is consumed
	_ = g.SetState(state[warmUpCount:]) // the length is valid
}

// SetState resumes the stream from state, a result of State.
func (g *Generator) SetState(state []uint32) error {
	if len(state) != StateWords || state[0] > StateWords-1 {
		return errors.New("not the state of a Mersenne Twister")
	}
	stateBytes := make([]byte, 0, 4*StateWords)
	for _, word := range state[1:] {
		stateBytes = binary.BigEndian.AppendUint32(stateBytes, word)
	}
	g.isSeeded = true
	return g.twister.UnmarshalBinary(binary.BigEndian.AppendUint32(stateBytes, state[0]))
}

// State returns the position in the twister's words, followed by those words.
func (g *Generator) State() []uint32 {
	if !g.isSeeded {
		g.SeedRandomly()
	}
	stateBytes, _ := g.twister.MarshalBinary() // it cannot fail
	state := make([]uint32, StateWords)
	for i := range state {
		state[(i+1)%StateWords] = binary.BigEndian.Uint32(stateBytes[4*i:])
	}
	return state
}

// SeedRandomly starts an unpredictable stream.
func (g *Generator) SeedRandomly() { g.Seed(rand.Int32()) }

// Uniform draws a number strictly between 0 and 1.
func (g *Generator) Uniform() float64 {
	g.prepareDraw()
	return toUniform(g.twister.Uint32())
}

// FillUniform fills block with the values that repeated calls to Uniform would return, but faster.
func (g *Generator) FillUniform(block []float64) {
	g.prepareDraw()
	for i := range block {
		block[i] = toUniform(g.twister.Uint32())
	}
}

func (g *Generator) prepareDraw() {
	if g.BeforeDraw != nil {
		g.BeforeDraw()
	}
	if !g.isSeeded {
		g.SeedRandomly()
	}
}

func toUniform(word uint32) float64 {
	if word != 0 {
		return float64(word) * 0x1p-32
	}
	return 0.5 / (1<<32 - 1)
}

// Normal draws a standard normal by inversion.
func (g *Generator) Normal() float64 {
	return mathext.NormalQuantile(combineUniforms(g.Uniform(), g.Uniform()))
}

// combineUniforms combines two uniforms into one of higher resolution, which the tails of the normal distribution
// require.
func combineUniforms(high, low float64) float64 {
	const resolution = 1 << 27
	return (float64(int(resolution*high)) + low) / resolution
}

// FillNormal fills block with the values that repeated calls to Normal would return, but faster: it inverts
// the central values and then the tails, so that the branches of the quantile function are predictable.
func (g *Generator) FillNormal(block []float64) {
	const chunkSize, centralRadius = 256, 0.425
	var partitionedIndexes [chunkSize]uint8
	g.prepareDraw()
	for chunk := range slices.Chunk(block, chunkSize) {
		frontIndex, backIndex := 0, len(chunk)-1
		for i := range chunk {
			chunk[i] = combineUniforms(toUniform(g.twister.Uint32()), toUniform(g.twister.Uint32()))
			partitionedIndexes[uint8(frontIndex)], partitionedIndexes[uint8(backIndex)] = uint8(i), uint8(i)
			isCentral := indices.OneIf(math.Abs(chunk[i]-0.5) <= centralRadius)
			frontIndex, backIndex = frontIndex+isCentral, backIndex+isCentral-1
		}
		for _, i := range partitionedIndexes[:len(chunk)] {
			chunk[i] = mathext.NormalQuantile(chunk[i])
		}
	}
}

// Index draws one of 0 to n-1, by rejection from 16 random bits at a time.
func (g *Generator) Index(n int) int {
	if g.UsesRounding {
		return int(float64(n) * g.Uniform())
	}
	bitWidth := bits.Len(uint(n - 1))
	for {
		var candidate uint64
		for bitCount := 0; bitCount <= bitWidth; bitCount += 16 {
			candidate = candidate<<16 | uint64(g.Uniform()*(1<<16))
		}
		candidate &= 1<<bitWidth - 1
		if candidate < uint64(n) {
			return int(candidate)
		}
	}
}
