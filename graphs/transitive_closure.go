package graphs

import "context"

// TransitiveClosure returns the graph with a directed edge from u to v for every other node u in the anterior set
// of v. It returns the error of ctx if that is cancelled.
func (g *Graph) TransitiveClosure(ctx context.Context) (*Graph, error) {
	closure := New(g.Len())
	for v := range g.Len() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for u := range g.AnteriorSet(g.Set(v)).All() {
			closure.Add(Directed, u, v)
		}
	}
	return closure, nil
}
