package indices_test

import (
	"fmt"

	"chordal/graphs/base/indices"
)

func Example() {
	names := []string{"a", "b", "c", "d"}
	complement := indices.Complement(len(names), 2, 0)
	fmt.Println(complement, indices.Pick(names, complement), indices.Pick(names, []int{3, 3, 0}))
	fmt.Println(indices.Distinct([]int{3, 3, 0}))
	fmt.Println(indices.Without(indices.Range(4), 1), indices.Where(4, func(i int) bool { return names[i] > "b" }))
	// Output:
	// [1 3] [b d] [d d a]
	// [3 0]
	// [0 2 3] [2 3]
}

func ExampleByGroup() {
	fmt.Println(indices.ByGroup([]int32{3, 1, -1, 3}, 1, 3))
	// Output: [[1] [] [0 3]]
}
