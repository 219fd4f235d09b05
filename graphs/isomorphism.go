package graphs

import (
	"context"
	"encoding/binary"
	"slices"
)

// IsIsomorphic reports whether a renumbering of the nodes maps net to other. It uses colour refinement, and
// backtracks over the nodes of a colour class that is not a singleton (McKay 1981).
func (net *Network) IsIsomorphic(ctx context.Context, other *Network) (bool, error) {
	if net.n != other.n || len(net.from) != len(other.from) || net.directed != other.directed {
		return false, nil
	}
	offsetNodes := func(endpoints []int) (result []int) {
		for _, v := range endpoints {
			result = append(result, net.n+v)
		}
		return result
	}
	disjointUnion := NewNetwork(2*net.n, slices.Concat(net.from, offsetNodes(other.from)),
		slices.Concat(net.to, offsetNodes(other.to)), net.directed)
	return disjointUnion.hasIsomorphicHalves(ctx, make([]int, disjointUnion.n)), ctx.Err()
}

// hasIsomorphicHalves reports whether an isomorphism that preserves colours maps the first half of the nodes to the
// second.
func (net *Network) hasIsomorphicHalves(ctx context.Context, colours []int) bool {
	colours = net.refineColours(ctx, colours)
	leftColours, rightColours := colours[:net.n/2], colours[net.n/2:]
	if ctx.Err() != nil || !slices.Equal(slices.Sorted(slices.Values(leftColours)),
		slices.Sorted(slices.Values(rightColours))) {
		return false
	}
	classSizes := make([]int, net.n)
	for _, colour := range leftColours {
		classSizes[colour]++
	}
	v := slices.IndexFunc(leftColours, func(colour int) bool { return classSizes[colour] > 1 })
	if v < 0 || net.isOrderedPairingIsomorphism(leftColours, rightColours) {
		return true
	}
	for u, colour := range rightColours {
		if colour == leftColours[v] {
			individualizedColours := slices.Clone(colours)
			individualizedColours[v], individualizedColours[len(leftColours)+u] = net.n, net.n
			if net.hasIsomorphicHalves(ctx, individualizedColours) {
				return true
			}
		}
	}
	return false
}

// isOrderedPairingIsomorphism reports whether pairing the nodes of each colour in index order is an isomorphism. For
// interchangeable nodes, such as the leaves of a star, this saves one refinement per node.
func (net *Network) isOrderedPairingIsomorphism(leftColours, rightColours []int) bool {
	unmatchedNodes, image := make([][]int, net.n), make([]int, len(leftColours))
	for u, colour := range rightColours {
		unmatchedNodes[colour] = append(unmatchedNodes[colour], len(leftColours)+u)
	}
	for v, colour := range leftColours {
		image[v], unmatchedNodes[colour] = unmatchedNodes[colour][0], unmatchedNodes[colour][1:]
	}
	for v := range leftColours {
		neighbours := net.Neighbours(v, Out)
		for i, u := range neighbours {
			neighbours[i] = image[u]
		}
		slices.Sort(neighbours)
		if !slices.Equal(neighbours, net.Neighbours(image[v], Out)) {
			return false
		}
	}
	return true
}

// refineColours splits colour classes until the nodes of each class have the same multiset of neighbour colours.
func (net *Network) refineColours(ctx context.Context, colours []int) []int {
	indexes := slices.Compact([]*adjacencyIndex{net.ensureIndex(Out), net.ensureIndex(In)})
	var neighbourColours []int
	var signature []byte
	for colourCount := 0; ; {
		colourBySignature, refinedColours := make(map[string]int, net.n), make([]int, net.n)
		for v := range refinedColours {
			signature = binary.AppendUvarint(signature[:0], uint64(colours[v]))
			for _, index := range indexes {
				neighbourColours = neighbourColours[:0]
				for _, u := range index.neighbours(v) {
					neighbourColours = append(neighbourColours, colours[u])
				}
				slices.Sort(neighbourColours)
				signature = binary.AppendUvarint(signature, uint64(len(neighbourColours)))
				for _, colour := range neighbourColours {
					signature = binary.AppendUvarint(signature, uint64(colour))
				}
			}
			newColour, ok := colourBySignature[string(signature)]
			if !ok {
				newColour = len(colourBySignature)
				colourBySignature[string(signature)] = newColour
			}
			refinedColours[v] = newColour
		}
		colours = refinedColours
		if len(colourBySignature) == colourCount || ctx.Err() != nil {
			return colours
		}
		colourCount = len(colourBySignature)
	}
}
