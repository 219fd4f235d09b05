package table

import "slices"

// Quotient returns x / y, or 0 if y is 0, which is the convention for potentials.
func Quotient(x, y float64) float64 {
	if y == 0 {
		return 0
	}
	return x / y
}

// MultiplyBy multiplies t by factor, whose variables must be a subset of t's.
func (t *Table) MultiplyBy(factor *Table) { Project(t, factor).Multiply(t.Cells, factor.Cells) }

// DivideBy divides t by divisor, whose variables must be a subset of t's, as Quotient does.
func (t *Table) DivideBy(divisor *Table) {
	Project(t, divisor).Apply(t.Cells, divisor.Cells, Quotient)
}

// Expand returns t replicated over the variables of other that t does not have, which become the last
// dimensions. It does not read the cells of other.
func (t *Table) Expand(other *Table) (*Table, error) {
	vars, dims := slices.Clone(t.Vars), slices.Clone(t.Dims)
	for i, v := range other.Vars {
		if !slices.Contains(t.Vars, v) {
			vars, dims = append(vars, v), append(dims, other.Dims[i])
		}
	}
	result, err := New(vars, dims)
	if err != nil {
		return nil, err
	}
	for start := 0; start < len(result.Cells); start += len(t.Cells) {
		copy(result.Cells[start:], t.Cells)
	}
	return result, nil
}

// Combine applies op to the matching cells of a and b. The result has the variables of a, then those that
// only b has.
func Combine(a, b *Table, op func(x, y float64) float64) (*Table, error) {
	result, err := a.Expand(b)
	if err == nil {
		Project(result, b).Apply(result.Cells, b.Cells, op)
	}
	return result, err
}

// Multiply returns the product of a and b, with the variables ordered as by Combine.
func Multiply(a, b *Table) (*Table, error) {
	product, err := a.Expand(b)
	if err == nil {
		product.MultiplyBy(b)
	}
	return product, err
}
