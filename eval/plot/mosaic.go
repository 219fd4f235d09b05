package plot

// A Mosaic divides the unit square among the cells of a table, by one variable
// after another, so that areas are in proportion to counts (Hartigan and
// Kleiner 1981).
type Mosaic struct {
	Tiles []Rect // in the order of the counts
	// Labels has, for each variable, the centres and levels of the strips that touch the variable's side.
	Labels []StripLabels
}

// StripLabels has the positions of a variable's levels along one side.
type StripLabels struct {
	Side      Side
	Positions []float64
	Levels    []int
}

// NewMosaic lays out counts, which are stored with the first variable varying fastest. isVertical specifies
// which variables split the width rather than the height.
func NewMosaic(counts []float64, extents []int, isVertical []bool) Mosaic {
	m := Mosaic{Tiles: make([]Rect, len(counts))}
	sides := map[bool][]Side{true: {Top, Bottom}, false: {Left, Right}}
	depth, splitCounts := make([]int, len(extents)), map[bool]int{}
	for v := range extents {
		depth[v] = splitCounts[isVertical[v]]
		splitCounts[isVertical[v]]++
		m.Labels = append(m.Labels, StripLabels{Side: sides[isVertical[v]][depth[v]%2]})
	}
	var splitRect func(r Rect, v, firstIndex, stride int, touchesSide [4]bool)
	splitRect = func(r Rect, v, firstIndex, stride int, touchesSide [4]bool) {
		if v == len(extents) {
			m.Tiles[firstIndex] = r
			return
		}
		levelCount, total := extents[v], 0.0
		sums := make([]float64, levelCount)
		for i := firstIndex; i < len(counts); i += stride {
			sums[i/stride%levelCount], total = sums[i/stride%levelCount]+counts[i], total+counts[i]
		}
		length, start, endSides := r.Size().Y, 0.0, [2]Side{Top, Bottom}
		if isVertical[v] {
			length, endSides = r.Size().X, [2]Side{Left, Right}
		}
		gap := min(0.03/float64(1+2*depth[v])/(length+1e-12), 0.3/float64(levelCount))
		for level, sum := range sums {
			fraction := 1 / float64(levelCount)
			if total > 0 {
				fraction = sum / total
			}
			end := start + fraction*(1-gap*float64(levelCount-1))
			strip := r.SubRect(Rect{Pt(0, 1-end), Pt(1, 1-start)})
			stripCentre := strip.PointAt(0.5, 0.5).Y
			if isVertical[v] {
				strip = r.SubRect(Rect{Pt(start, 0), Pt(end, 1)})
				stripCentre = strip.PointAt(0.5, 0.5).X
			}
			labels := &m.Labels[v]
			if touchesSide[labels.Side] && depth[v] < 2 && (sum > 0 || v == 0) {
				labels.Positions, labels.Levels = append(labels.Positions, stripCentre), append(labels.Levels, level)
			}
			stripTouchesSide := touchesSide
			stripTouchesSide[endSides[0]], stripTouchesSide[endSides[1]] = stripTouchesSide[endSides[0]] && level == 0,
				stripTouchesSide[endSides[1]] && level == levelCount-1
			splitRect(strip, v+1, firstIndex+level*stride, stride*levelCount, stripTouchesSide)
			start = end + gap
		}
	}
	splitRect(Rect{Max: Pt(1, 1)}, 0, 0, 1, [4]bool{true, true, true, true})
	return m
}
