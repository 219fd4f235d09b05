package graphs

import "slices"

// IsGIdentifiable reports whether every component of the complement of g has a cycle of odd length. Then a matrix
// with zeros at the missing edges of g, plus a matrix of rank one, determines both (Stanghellini 1997).
func (g *Graph) IsGIdentifiable() bool {
	complement := g.Complement()
	return !slices.ContainsFunc(complement.Components(), func(component []int) bool {
		return complement.Subgraph(component).IsBipartite()
	})
}

// CheckLatentIdentification evaluates four sufficient conditions for the identification of the Gaussian DAG g when
// the node latent is not observed (Stanghellini and Wermuth 2005). Each asks whether a graph that g induces given
// latent is G-identifiable. The first two use the covariance and the concentration graph of the nodes that depend on
// latent. The third first marginalizes over the nodes that are independent of latent given all others, and the
// fourth first conditions on those that are marginally independent of it.
func (g *Graph) CheckLatentIdentification(latent int) [4]bool {
	latentSet := g.Set(latent)
	observed := g.Nodes().Difference(latentSet)
	findDependents := func(conditioningSet Set) Set {
		return g.FindMConnected(latent, conditioningSet).Intersection(observed).Difference(conditioningSet)
	}
	isIdentifiable := func(nodes, conditioningSet Set, interpretation ChainGraphInterpretation) bool {
		members := nodes.Members()
		induced := g.InducedChainGraph([][]int{members}, conditioningSet.Union(latentSet), interpretation)
		return len(members) > 0 && induced.Subgraph(members).Skeleton().IsGIdentifiable()
	}
	dependents, blanket := findDependents(g.Set()), g.MarkovBlanket(latent)
	independentNodes, outsideBlanket := observed.Difference(dependents), observed.Difference(blanket)
	return [4]bool{
		isIdentifiable(dependents, g.Set(), Regression),
		isIdentifiable(blanket, outsideBlanket, Concentration),
		!outsideBlanket.IsEmpty() && (isIdentifiable(dependents.Intersection(blanket), g.Set(), Regression) ||
			isIdentifiable(g.AdjacentNodes(latent), g.Set(), Concentration)),
		!independentNodes.IsEmpty() && (isIdentifiable(dependents, independentNodes, Regression) ||
			isIdentifiable(findDependents(outsideBlanket), outsideBlanket, Concentration)),
	}
}
