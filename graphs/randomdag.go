package graphs

// A DAGWalk is a Markov chain whose stationary distribution is uniform over the DAGs within its limits
// (Melançon, Dutour and Bousquet-Mélou 2001; Ide and Cozman 2002).
type DAGWalk struct {
	*Graph
	MaxParents, MaxChildren, MaxDegree int  // per node
	Connected                          bool // Graph must be connected initially
}

// Step samples an ordered pair of nodes with uniform, and adds or removes its directed edge if the limits
// allow. If Connected is set, a bridge is reversed instead of removed.
func (w DAGWalk) Step(uniform func() float64) {
	from, to := int(uniform()*float64(w.n)), int(uniform()*float64(w.n))
	if !w.Has(Directed, from, to) {
		w.addWithinLimits(from, to)
		return
	}
	w.Remove(Directed, from, to)
	if w.Connected && len(w.Components()) > 1 && !w.addWithinLimits(to, from) {
		w.Add(Directed, from, to)
	}
}

func (w DAGWalk) addWithinLimits(from, to int) bool {
	isAllowed := w.Parents(to).Len() < w.MaxParents && w.Children(from).Len() < w.MaxChildren &&
		max(w.AdjacentNodes(from).Len(), w.AdjacentNodes(to).Len()) < w.MaxDegree &&
		!w.DescendantSet(w.Set(to)).Has(from)
	if isAllowed {
		w.Add(Directed, from, to)
	}
	return isAllowed
}
