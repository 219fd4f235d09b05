package formula

import (
	"slices"
	"strconv"

	"chordal/eval"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
	"chordal/stats/glm"
)

// MaxColumns is the maximum number of columns in a design matrix.
const MaxColumns = 10_000

// A Design is a design matrix with R's names for its columns.
type Design struct {
	glm.Design
	Names     []string
	Assign    []int       // each column's term, from 1; 0 is the intercept
	Contrasts value.Value // a list of the contrasts of each factor, or Null
}

// A coding is the columns that one variable contributes to a term.
type coding struct {
	parts []glm.Component
	names []string
}

// NewDesign is R's model.matrix. contrasts is Null, or a named list that specifies a contrast matrix, a
// function or a function name for some factors.
func NewDesign(c *eval.Call, f *Frame, contrasts value.Value) *Design {
	t := f.Terms
	d := &Design{Rows: f.RowCount(), Contrasts: value.Null}
	factors := d.prepareFactors(c, f, contrasts)
	if t.Intercept {
		d.Columns, d.Names, d.Assign = []glm.Column{nil}, []string{"(Intercept)"}, []int{0}
	}
	type codingKey struct {
		variable      int
		usesContrasts bool
	}
	codings, hasConstant := map[codingKey]coding{}, t.Intercept
	for k, usesContrasts := range c.RunInterruptible(len(t.Terms)*stepsPerTerm, t.computeContrastFlags) {
		parts := make([]coding, len(usesContrasts))
		for i, v := range t.Terms[k] {
			key := codingKey{v, usesContrasts[i]}
			if factors[v].value != nil && !hasConstant {
				key.usesContrasts, hasConstant = false, true // the first factor's indicators span the intercept
			}
			if _, isCached := codings[key]; !isCached && factors[v].value != nil {
				codings[key] = factors[v].buildCoding(c, t.VariableLabels[v], key.usesContrasts)
			} else if !isCached {
				codings[key] = buildNumericCoding(f.Columns[v].Value, t.VariableLabels[v])
			}
			parts[i] = codings[key]
		}
		d.addTerm(k+1, parts)
	}
	return d
}

// addTerm adds every product of the codings' columns, the first varying fastest.
func (d *Design) addTerm(term int, codings []coding) {
	columnCount := 1
	for _, variableCoding := range codings {
		columnCount *= len(variableCoding.parts)
		if len(d.Columns)+columnCount > MaxColumns {
			panic(value.Errorf("the model has more than %d coefficients", MaxColumns))
		}
	}
	for position := range columnCount {
		column, name, quotient := make(glm.Column, len(codings)), "", position
		for i, variableCoding := range codings {
			if i > 0 {
				name += ":"
			}
			column[i] = variableCoding.parts[quotient%len(variableCoding.parts)]
			name = name + variableCoding.names[quotient%len(variableCoding.parts)]
			quotient /= len(variableCoding.parts)
		}
		d.Columns, d.Names, d.Assign = append(d.Columns, column), append(d.Names, name), append(d.Assign, term)
	}
}

type codedFactor struct {
	value     *value.Integer // with its contrasts attribute set; nil for a numeric variable
	glmFactor *glm.Factor
}

// prepareFactors converts each non-numeric predictor of f to a factor, applying contrasts.
func (d *Design) prepareFactors(c *eval.Call, f *Frame, contrasts value.Value) []codedFactor {
	if contrasts != value.Null &&
		(contrasts.Type() != value.ListType || contrasts.Len() > 0 && value.Names(contrasts) == nil) {
		panic(value.Errorf("'contrasts' must be a list with a name for each element, not %s", eval.Describe(contrasts)))
	}
	for _, name := range value.Names(contrasts) {
		if f.Column(name) == value.Null {
			c.Warnf("variable '%s' is absent, its contrast will be ignored", name)
		}
	}
	factors := make([]codedFactor, len(f.Terms.Variables))
	var appliedContrasts []value.Arg
	for v, column := range f.Columns[:len(factors)] {
		factor, spec := asFactorOrNil(column.Value), value.Field(contrasts, column.Name)
		if factor == nil && spec != value.Null {
			panic(value.Errorf("contrasts apply only to factors, and '%s' is not one", column.Name))
		}
		if factor == nil || !slices.ContainsFunc(f.Terms.Terms, func(term Term) bool {
			return slices.Contains(term, v)
		}) {
			continue
		}
		if len(value.Levels(factor)) < 2 {
			panic(value.Errorf("contrasts can be applied only to factors with 2 or more levels, and '%s' has %d",
				column.Name, len(value.Levels(factor))))
		}
		if value.IsMatrix(spec) {
			factor = WithContrasts(c, factor, spec, value.Dim(spec)[1])
		} else if spec != value.Null {
			factor = WithContrasts(c, factor, spec, 0)
		} else if factor.Attr("contrasts") == value.Null {
			factor = value.With(factor, "contrasts", DefaultContrasts(c, factor))
		}
		factors[v] = codedFactor{factor, &glm.Factor{Codes: factor.V, Levels: len(value.Levels(factor))}}
		appliedContrasts = append(appliedContrasts, value.Named(column.Name, factor.Attr("contrasts")))
	}
	if appliedContrasts != nil {
		d.Contrasts = value.NewList(appliedContrasts...)
	}
	return factors
}

func (f codedFactor) buildCoding(c *eval.Call, label string, usesContrasts bool) (variableCoding coding) {
	matrix := Contrasts(c, f.value, usesContrasts)
	for values := range slices.Chunk(value.AsDoubles(matrix), f.glmFactor.Levels) {
		variableCoding.parts = append(variableCoding.parts, glm.Component{Factor: f.glmFactor, Values: values})
	}
	variableCoding.names = buildColumnNames(label, matrix)
	return variableCoding
}

func buildNumericCoding(v value.Value, label string) (variableCoding coding) {
	if v.Type() != value.IntegerType && v.Type() != value.DoubleType {
		panic(value.Errorf("variable '%s' is of type %s, which a model cannot use", label, v.Type()))
	}
	variableCoding.names = []string{label}
	if value.IsMatrix(v) && value.Dim(v)[1] != 1 {
		variableCoding.names = buildColumnNames(label, v)
	}
	numbers, rowCount := value.AsDoubles(v), value.RowCount(v)
	for j := range variableCoding.names {
		variableCoding.parts = append(variableCoding.parts, glm.Component{Values: numbers[j*rowCount : (j+1)*rowCount]})
	}
	return variableCoding
}

func buildColumnNames(label string, matrix value.Value) []string {
	suffixes := value.DimLabels(matrix, 1)
	return value.Map(value.Range(value.Dim(matrix)[1]), func(j int) string {
		if suffixes == nil {
			return label + strconv.Itoa(j+1)
		}
		return label + value.FormatNAString(suffixes[j])
	})
}

// ToValue returns the design as R's model matrix, with rowNames.
func (d *Design) ToValue(c *eval.Call, rowNames []string) *value.Double {
	size := value.CheckLength(float64(d.Rows) * float64(len(d.Columns)))
	matrix := value.WithDim(value.Of(c.RunInterruptible(size, func() []float64 { return d.ToMatrix(value.NA()) })),
		d.Rows, len(d.Columns))
	matrix = value.With(value.WithDimNames(matrix, nil, rowNames, d.Names), "assign", value.Ints(d.Assign...))
	return value.With(matrix, "contrasts", d.Contrasts)
}

// SelectColumns returns the indexes of the columns whose one-based term satisfies predicate.
func (d *Design) SelectColumns(predicate func(term int) bool) []int {
	return indices.Where(len(d.Assign), func(j int) bool { return predicate(d.Assign[j]) })
}
