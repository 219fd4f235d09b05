package graphs

// BasisSet returns a statement for each two non-adjacent nodes of a DAG: the two nodes followed by their
// parents, given which they are independent (Shipley 2000).
func (g *Graph) BasisSet() (statements [][]int) {
	for _, e := range g.Complement().Edges() {
		statement := append([]int{e.From, e.To}, g.Parents(e.From).Members()...)
		statements = append(statements, append(statement, g.Parents(e.To).Difference(g.Parents(e.From)).Members()...))
	}
	return statements
}

// A ChainGraphInterpretation is one of the Markov properties of chain graphs. They differ in whether a missing edge
// conditions on the other nodes of the block.
type ChainGraphInterpretation uint8

// The interpretations, by the missing edges that condition on the block.
const (
	// both undirected and directed edges (Lauritzen, Wermuth and Frydenberg)
	Concentration ChainGraphInterpretation = iota
	Alternative                            // only undirected edges (Andersson, Madigan and Perlman)
	Regression                             // neither, and a block's edges are bidirected (Cox and Wermuth)
)

// InducedChainGraph returns the chain graph, on the same nodes, of the dependences that g allows given
// conditioningSet. The blocks of nodes are ordered earliest first.
func (g *Graph) InducedChainGraph(blocks [][]int, conditioningSet Set, interpretation ChainGraphInterpretation) *Graph {
	chainGraph, previousBlocks := New(g.n), g.Set()
	addDependences := func(kind Kind, candidates Set, v int, conditionOn Set) {
		for u := range g.FindMConnected(v, conditionOn).Intersection(candidates).All() {
			chainGraph.Add(kind, u, v)
		}
	}
	for _, block := range blocks {
		pastCondition, processedNodes := previousBlocks.Union(conditioningSet), g.Set()
		blockCondition := pastCondition.Union(g.Set(block...))
		for _, v := range block {
			if interpretation == Regression {
				addDependences(Bidirected, processedNodes, v, pastCondition)
			} else {
				addDependences(Undirected, processedNodes, v, blockCondition)
			}
			if interpretation == Concentration {
				addDependences(Directed, previousBlocks, v, blockCondition)
			} else {
				addDependences(Directed, previousBlocks, v, pastCondition)
			}
			processedNodes.Add(v)
		}
		previousBlocks.AddAll(g.Set(block...))
	}
	return chainGraph
}
