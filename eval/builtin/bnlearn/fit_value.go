package bnlearn

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"chordal/eval"
	"chordal/eval/builtin/internal/network"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
	"chordal/stats/exact"
	"chordal/stats/infer"
	"chordal/stats/special"
	"chordal/stats/table"
)

// A fittedNetwork is an object of class "bn.fit", unpacked.
type fittedNetwork struct {
	structure
	infer.Network
}

// newFittedNetwork returns a network with the graph of s and no distributions.
func (s structure) newFittedNetwork() fittedNetwork {
	return fittedNetwork{s, infer.Network{DAG: s.graph}}
}

// fittedNetworkCache caches the most recently used network, so that consecutive queries unpack it once.
type fittedNetworkCache struct {
	object value.Value
	fittedNetwork
}

// fittedArg returns the argument name as a fitted network. The result is cached, so the caller must not
// modify its tables.
func fittedArg(c *eval.Call, name string) fittedNetwork {
	if !value.Inherits(c.Arg(name), "bn.fit") {
		panic(c.NewArgumentError(name, "a fitted network, from bn.fit or custom.fit"))
	}
	cache := c.State[fittedNetworkCache]()
	if cache.object != c.Arg(name) {
		*cache = fittedNetworkCache{c.Arg(name), readDistributions(structureArg(c, name), c.List(name).V)}
	}
	return cache.fittedNetwork
}

// readDistributions returns s with distributions, which has for each node a fitted node or an element of
// custom.fit's dist.
func readDistributions(s structure, distributions []value.Value) fittedNetwork {
	arrays := value.Map(distributions, func(d value.Value) value.Value {
		if d.Type() == value.ListType {
			return value.Field(d, "prob")
		}
		return d
	})
	f := s.newFittedNetwork()
	if !slices.ContainsFunc(arrays, func(array value.Value) bool { return array != value.Null }) {
		for v, d := range distributions {
			f.Regressions = append(f.Regressions, readRegression(s, v, d))
		}
		return f
	}
	domain := slices.Clone(s.Domain)
	for v := range arrays {
		arrays[v] = nameArrayDimensions(s, v, arrays[v])
		domain[v].Levels = convert.DomainOf(arrays[v])[0].Levels
	}
	f.Universe = network.NewUniverse(domain, "node")
	f.Tables = value.Map(arrays, func(array value.Value) *table.Table { return f.ReadTable(array, "dist") })
	return f
}

// nameArrayDimensions returns array, the table of node v, with its dimensions named after v and then its parents.
func nameArrayDimensions(s structure, v int, array value.Value) value.Value {
	family, dims := s.SelectNames(network.ListFamily(s.graph, v)), value.Dim(array)
	if !value.IsNumeric(array) || array.Len() == 0 {
		panic(value.Errorf("the distribution of '%s' must be a table, as the other nodes' are", family[0]))
	}
	if len(family) == 1 && (dims == nil || slices.Max(dims) == array.Len()) {
		levels := value.Names(array)
		if dims != nil {
			levels = value.DimLabels(array, slices.Index(dims, array.Len()))
		}
		return value.WithDimNames(value.WithDim(value.WithoutAttributes(array), array.Len()), family, levels)
	}
	titles := value.DimTitles(array)
	if len(dims) == len(family) && (titles == nil || slices.Contains(titles, "")) {
		return value.WithDimNames(array, family, value.Map(convert.DomainOf(array), func(v table.Variable) []string {
			return v.Levels
		})...)
	}
	if len(dims) != len(family) || titles[0] != family[0] ||
		!slices.Equal(value.SortStrings(titles), value.SortStrings(family)) {
		panic(value.Errorf("the table of '%s' must have the dimensions %s", family[0], network.FormatFamily(family)))
	}
	return array
}

func listCoefficientNames(u *network.Universe, parents []int) []string {
	return append([]string{"(Intercept)"}, u.SelectNames(parents)...)
}

func readRegression(s structure, v int, d value.Value) infer.Regression {
	r, name := infer.Regression{Parents: s.graph.Parents(v).Members()}, s.Domain[v].Name
	coefficients := value.Dollar(d, "coef")
	sd := value.Field(d, "sd")
	expectedNames := listCoefficientNames(s.Universe, r.Parents)
	df := value.AsDoubles(value.Field(d, "df.residual"))
	if sd == value.Null && len(df) == 1 {
		sd = value.Num(floats.Norm(value.AsDoubles(value.Field(d, "residuals")), 2) / math.Sqrt(df[0]))
	}
	if !value.IsNumeric(coefficients) || coefficients.Len() != len(expectedNames) || !value.IsNumeric(sd) ||
		sd.Len() != 1 || value.AsDoubles(sd)[0] < 0 {
		panic(
			value.Errorf(
				"the distribution of '%s' must have coef, with the intercept and one for each of its %d parents, and "+
					"an sd of zero or more", name, len(r.Parents)))
	}
	r.Coefficients, r.SD = value.AsDoubles(coefficients), value.AsDoubles(sd)[0]
	if !value.Inherits(d, "bn.fit.gnode") && !special.IsFinite(exact.Sum(r.Coefficients)+r.SD) {
		panic(value.Errorf("the coef and sd of '%s' must be finite, and not missing", name))
	}
	actualNames := value.Names(coefficients)
	if actualNames != nil {
		r.Coefficients = indices.Pick(r.Coefficients,
			value.Map(expectedNames, network.NewNodeUniverse(actualNames).FindNode))
	}
	return r
}

// buildFittedNetwork validates and normalizes distributions, and returns the "bn.fit" object with the structure s.
func buildFittedNetwork(c *eval.Call, s structure, distributions []value.Value) value.Value {
	const tolerance = 0.01 + 1e-9 // allows for rounded probabilities, such as 3 times 0.33
	f := readDistributions(s, distributions)
	for v, t := range f.Tables {
		network.CheckWeights(slices.DeleteFunc(slices.Clone(t.Cells), math.IsNaN), f.Domain[v].Name)
		for _, total := range t.Margin(t.Vars[1:]).Cells {
			if math.Abs(total-1) > tolerance {
				panic(value.Errorf("each distribution of '%s' must sum to 1, but one sums to %s", f.Domain[v].Name,
					c.Format().FormatNumber(total)))
			}
		}
		f.Tables[v] = infer.Conditional(t, 0)
	}
	return f.toFitValue(func(v int, node value.Value) value.Value {
		if f.IsDiscrete() && len(f.Tables[v].Vars) == 1 && value.IsMatrix(distributions[v]) {
			return network.WithElement(node, "prob",
				value.WithDimNames(value.Field(node, "prob"), []string{""}, f.Domain[v].Levels))
		}
		return node
	})
}

// toFitValue returns f as an object of class "bn.fit", with each node replaced by the result of finalizeNode.
func (f fittedNetwork) toFitValue(finalizeNode func(v int, node value.Value) value.Value) value.Value {
	nodes, class := make([]value.Value, len(f.Domain)), "bn.fit.dnet"
	for v, variable := range f.Domain {
		parents := f.graph.Parents(v).Members()
		if f.IsDiscrete() {
			parents = f.Tables[v].Vars[1:] // in the order of the table's dimensions
		}
		fields := []value.Arg{
			value.Named("node", value.Str(variable.Name)), value.Named("parents", value.Of(f.SelectNames(parents))),
			value.Named("children", buildNameVector(f.Universe, f.graph.Children(v))),
		}
		if f.IsDiscrete() {
			prob := f.ToArray(f.Tables[v])
			if len(f.Tables[v].Vars) == 1 {
				prob = value.WithDimNames(prob, nil, variable.Levels)
			}
			nodes[v] = value.WithClass(
				value.NewList(append(fields, value.Named("prob", value.WithClass(prob, "table")))...), "bn.fit.dnode")
		} else {
			r := f.Regressions[v]
			fields = append(
				fields, value.Named("coefficients",
					value.WithNames(value.Of(r.Coefficients), listCoefficientNames(f.Universe, r.Parents))),
				value.Named("sd", value.Num(r.SD)))
			nodes[v], class = value.WithClass(value.NewList(fields...), "bn.fit.gnode"), "bn.fit.gnet"
		}
		nodes[v] = finalizeNode(v, nodes[v])
	}
	return value.WithClass(value.WithNames(value.Of(nodes), f.Names()), "bn.fit", class)
}

// readFrame returns the columns of frame for the nodes vars as cases of f.
func (f fittedNetwork) readFrame(frame value.Value, vars []int, argument string) infer.Cases {
	if f.IsDiscrete() {
		return f.ReadCases(frame, vars, argument)
	}
	cases := f.ReadCases(frame, nil, argument)
	for i, x := range network.SelectColumns(frame, f.SelectNames(vars), argument) {
		if !value.IsNumeric(x.Value) || x.Value.Len() != cases.Rows {
			panic(value.Errorf("'%s' must be one number for each case, as it is in the network", x.Name))
		}
		cases.Numbers[vars[i]] = value.AsDoubles(x.Value)
	}
	return cases
}

// toDataFrame returns the columns vars of cases as a data frame. It is the inverse of readFrame.
func (f fittedNetwork) toDataFrame(cases infer.Cases, vars []int) *value.List {
	if f.IsDiscrete() {
		return f.ToFrame(cases.Cases, vars)
	}
	return value.NewFrame(value.Map(vars, func(v int) value.Arg {
		return value.Named(f.Domain[v].Name, value.Of(cases.Numbers[v]))
	})...)
}

// fillUndefinedTables returns the tables of a discrete network, with every undefined distribution replaced by
// the uniform one.
func (f fittedNetwork) fillUndefinedTables(c *eval.Call) network.Conditionals {
	return network.Conditionals{Universe: f.Universe, Tables: f.Tables}.FillUndefined(c)
}
