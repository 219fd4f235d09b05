// Package tabletest generates seeded data for the tests and benchmarks of the packages that work on counts.
package tabletest

import (
	"math/rand/v2"

	"chordal/stats/table"
)

// GenerateCases returns rowCount cases of variableCount dependent factors with 2 to maxLevels levels. Each value is
// derived, with probability 1/2, from one of two parents among the five preceding variables.
func GenerateCases(random *rand.Rand, rowCount, variableCount, maxLevels int) *table.Cases {
	cases := &table.Cases{Rows: rowCount}
	for v := range variableCount {
		levelCount, column := 2+random.IntN(maxLevels-1), make([]int32, rowCount)
		parents := [2]int{v - 1 - random.IntN(5), v - 1 - random.IntN(5)}
		for row := range column {
			column[row] = 1 + random.Int32N(int32(levelCount))
			choice := random.IntN(4)
			if choice < len(parents) && parents[choice] >= 0 {
				column[row] = 1 + cases.Columns[parents[choice]][row]%int32(levelCount)
			}
		}
		cases.Dims, cases.Columns = append(cases.Dims, levelCount), append(cases.Columns, column)
	}
	return cases
}

// GenerateSets returns setCount random sets of up to maxSize variables, and a singleton for each of the variableCount
// variables.
func GenerateSets(random *rand.Rand, setCount, variableCount, maxSize int) (sets [][]int) {
	for range setCount {
		sets = append(sets, random.Perm(variableCount)[:1+random.IntN(min(maxSize, variableCount))])
	}
	for v := range variableCount {
		sets = append(sets, []int{v})
	}
	return sets
}

// NewRandom returns a source of random numbers that depends only on seed.
func NewRandom(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 0)) }
