package graphs

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
)

func TestDAGWalkIsUniform(t *testing.T) {
	const stepCount = 200_000
	for connected, expected := range map[bool]int{false: 25, true: 18} {
		walk, visitCounts := DAGWalk{New(3), 3, 3, 3, connected}, map[string]float64{}
		walk.Add(Directed, 0, 1)
		walk.Add(Directed, 1, 2)
		random := rand.New(rand.NewPCG(1, 2))
		for range stepCount {
			walk.Step(random.Float64)
			visitCounts[fmt.Sprint(walk.Edges())]++
		}
		if len(visitCounts) != expected {
			t.Errorf("connected %v: %d DAGs, expected %d", connected, len(visitCounts), expected)
		}
		for dag, count := range visitCounts {
			frequencyRatio := count / stepCount * float64(expected)
			if math.Abs(frequencyRatio-1) > 0.15 {
				t.Errorf("connected %v: %s has %.2f times its expected frequency", connected, dag, frequencyRatio)
			}
		}
	}
}
