package hypergraph

import (
	"slices"

	"chordal/graphs/base/indices"
)

// A Component is a submodel that can be fitted on its own margin.
type Component struct {
	Vars      []int
	Class     Class // the generators' intersections with Vars
	Separator []int // the intersection of Vars with the earlier components; a subset of a generator
	Parent    int   // an earlier component that contains Separator, or -1 if that is empty
}

// IsSaturated reports whether all the variables may interact, so that the
// component's fit is its observed margin.
func (c Component) IsSaturated() bool { return len(c.Class) == 1 }

// A Decomposition lists components with the running intersection property. A model's likelihood is the
// product of the components' likelihoods divided by that of the separators' (Lauritzen 1996, section 4.3),
// and its dimension is the corresponding difference of sums.
type Decomposition []Component

// Decompose splits c into the prime components of its dependence graph. It does not split at a separator that
// no generator contains.
func (c Class) Decompose() Decomposition {
	vars := c.Variables()
	if len(c) == 1 {
		return Decomposition{{Vars: vars, Class: c, Parent: -1}}
	}
	g, index := c.buildGraph(vars), c.buildIndex()
	tree, err := g.RIP()
	if err != nil {
		tree = g.PrimeComponents()
	}
	var components Decomposition
	componentIndexes := make([]int, len(tree.Cliques))
	for i, nodes := range tree.Cliques {
		component := Component{
			Vars: indices.Pick(vars, nodes), Separator: indices.Pick(vars, tree.Separators[i]), Parent: -1,
		}
		if len(component.Separator) > 0 {
			component.Parent = componentIndexes[tree.Parents[i]]
			if !index.covers(component.Separator) {
				componentIndexes[i] = component.Parent
				components[component.Parent].Vars = Class{components[component.Parent].Vars, component.Vars}.Variables()
				continue
			}
		}
		componentIndexes[i], components = len(components), append(components, component)
	}
	for i, component := range components {
		if index.covers(component.Vars) {
			components[i].Class = Class{component.Vars}
		} else {
			components[i].Class = index.findIntersecting(component.Vars).Restrict(component.Vars)
		}
	}
	return components
}

// IsDecomposable reports whether the model has a closed form.
func (d Decomposition) IsDecomposable() bool {
	return !slices.ContainsFunc(d, func(c Component) bool { return !c.IsSaturated() })
}

// FindLocalClass returns the class of the minimal set of components affected by adding or deleting the edge between u
// and v. The test of the edge needs only their margin.
func (d Decomposition) FindLocalClass(u, v int) Class {
	containsVariable := func(v int) func(Component) bool {
		return func(c Component) bool { return Contains(c.Vars, []int{v}) }
	}
	var generators [][]int
	for _, component := range d {
		if containsVariable(u)(component) && containsVariable(v)(component) {
			generators = append(generators, component.Class...)
		}
	}
	if generators != nil {
		return Maximal(generators)
	}
	path := FindTreePath(func(i int) int { return d[i].Parent }, slices.IndexFunc(d, containsVariable(u)),
		slices.IndexFunc(d, containsVariable(v)))
	if path == nil {
		return Class{{u}, {v}}
	}
	for containsVariable(u)(d[path[1]]) {
		path = path[1:]
	}
	for containsVariable(v)(d[path[len(path)-2]]) {
		path = path[:len(path)-1]
	}
	for _, i := range path {
		generators = append(generators, d[i].Class...)
	}
	return Maximal(generators)
}

// Dimension returns the number of free parameters of the log-linear model in
// which variable v has dims[v] levels.
func (c Class) Dimension(dims []int) float64 {
	// Each generator adds its parameters, minus those of its intersections with the earlier generators, which
	// form a smaller class.
	dimension, previousIndex := 0.0, generatorIndex{c, map[int][]int{}}
	for i, generator := range c {
		cellCount := 1.0
		for _, v := range generator {
			cellCount *= float64(dims[v])
		}
		dimension += cellCount - 1
		overlap := previousIndex.findIntersecting(generator)
		if len(overlap) > 0 {
			dimension -= overlap.Restrict(generator).Dimension(dims)
		}
		for _, v := range generator {
			previousIndex.generatorsByVariable[v] = append(previousIndex.generatorsByVariable[v], i)
		}
	}
	return dimension
}

// Terms returns every non-empty subset of a generator, sorted by size and then colexicographically.
func (c Class) Terms() (terms [][]int) {
	for _, generator := range c {
		subsets := [][]int{nil}
		for _, v := range generator {
			for _, subset := range subsets {
				subsets = append(subsets, append(slices.Clip(subset), v))
			}
		}
		terms = append(terms, subsets[1:]...)
	}
	slices.SortFunc(terms, func(a, b []int) int {
		comparison := len(a) - len(b)
		for i := len(a) - 1; i >= 0 && comparison == 0; i-- {
			comparison = a[i] - b[i]
		}
		return comparison
	})
	return slices.CompactFunc(terms, slices.Equal)
}

// FindTreePath returns the nodes of the path in a forest between from and to, both included, or nil if they are
// in different trees. parent must return a smaller node number, or -1 for a root.
func FindTreePath(parent func(int) int, from, to int) []int {
	var sourcePath, targetPath []int
	for from != to {
		if from > to {
			sourcePath, from = append(sourcePath, from), parent(from)
		} else {
			targetPath, to = append(targetPath, to), parent(to)
		}
	}
	if from < 0 {
		return nil
	}
	slices.Reverse(targetPath)
	return append(append(sourcePath, from), targetPath...)
}
