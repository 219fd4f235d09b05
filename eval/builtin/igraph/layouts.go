package igraph

import (
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/chart"
	"chordal/eval/builtin/internal/diagram"
	"chordal/eval/value"
	"chordal/graphs/layout"
)

const layoutSpecClass = "igraph_layout_spec"

var layoutBuiltins = []eval.Builtin{
	{
		Name: "layout_nicely", Aliases: []string{"layout.auto"}, Params: "graph, dim = 2, ...",
		Fn: newLayoutBuiltin(func(r *chart.Request, f diagram.Figure) []layout.Point {
			diagram.ApplyLayout(r, f)
			return f.Positions()
		}),
		Variants: []eval.Variant{
			{Name: "layout_components", Params: "graph, layout = layout_with_kk, ..."},
		},
		Help: "Returns the coordinates that plot would give a graph's nodes, a row for each. Pass them as layout " +
			"to draw related graphs alike.",
		Example: "g <- ug(~a:b:c + c:d)\npositions <- layout_nicely(g)\nplot(g, layout = positions)",
	},
	{
		Name: "layout_with_fr",
		Params: `graph, coords = NULL, dim = 2, niter = 500, start.temp, grid = c("auto", "grid", "nogrid"), ` +
			`weights = NULL, minx = NULL, maxx = NULL, miny = NULL, maxy = NULL, minz = NULL, maxz = NULL, coolexp, ` +
			`maxdelta, area, repulserad, ` +
			`maxiter, ...`,
		Inert:       "coords niter start.temp grid coolexp maxdelta area repulserad maxiter",
		Unsupported: "minx maxx miny maxy minz maxz", Fn: newLayoutBuiltin(computeStressLayout),

		Variants: []eval.Variant{
			{
				Name: "layout_with_kk",
				Params: "graph, coords = NULL, dim = 2, maxiter, epsilon = 0, kkconst, weights = NULL, minx = NULL, " +
					"maxx = NULL, miny = NULL, maxy = NULL, minz = NULL, maxz = NULL, niter, sigma, initemp, " +
					"coolexp, start",
				Inert: "maxiter epsilon kkconst niter sigma initemp coolexp start",
			},
			{
				Name: "layout_with_graphopt",
				Params: "graph, start = NULL, niter = 500, charge = 0.001, mass = 30, spring.length = 0, " +
					"spring.constant = 1, " +
					"max.sa.movement = 5",
				Inert: "start niter charge mass spring.length spring.constant max.sa.movement",
			},
			{
				Name: "layout.graphopt",
				Params: "graph, start = NULL, niter = 500, charge = 0.001, mass = 30, spring.length = 0, " +
					"spring.constant = 1, " +
					"max.sa.movement = 5",
				Inert: "start niter charge mass spring.length spring.constant max.sa.movement",
			},
			{
				Name: "layout_with_gem", Params: "graph, coords = NULL, maxiter, temp.max, temp.min = 1/10, temp.init",
				Inert: "maxiter temp.max temp.min temp.init",
			},
			{
				Name: "layout.gem", Params: "graph, coords = NULL, maxiter, temp.max, temp.min = 1/10, temp.init",
				Inert: "maxiter temp.max temp.min temp.init",
			},
			{
				Name: "layout_with_dh",
				Params: "graph, coords = NULL, maxiter = 10, fineiter, cool.fact = 0.75, weight.node.dist = 1, " +
					"weight.border = 0, weight.edge.lengths, weight.edge.crossings, " +
					"weight.node.edge.dist",
				Inert: "maxiter fineiter cool.fact weight.node.dist weight.border weight.edge.lengths " +
					"weight.edge.crossings weight.node.edge.dist",
			},
			{
				Name: "layout.davidson.harel",
				Params: "graph, coords = NULL, maxiter = 10, fineiter, cool.fact = 0.75, weight.node.dist = 1, " +
					"weight.border = 0, weight.edge.lengths, weight.edge.crossings, " +
					"weight.node.edge.dist",
				Inert: "maxiter fineiter cool.fact weight.node.dist weight.border weight.edge.lengths " +
					"weight.edge.crossings weight.node.edge.dist",
			},
			{
				Name: "layout_with_drl", Params: "graph, use.seed = FALSE, seed, options, weights = NULL, dim = 2",
				Inert: "use.seed seed options",
			},
			{
				Name: "layout.drl", Params: "graph, use.seed = FALSE, seed, options, weights = NULL, dim = 2",
				Inert: "use.seed seed options",
			},
			{
				Name:   "layout_with_lgl",
				Params: "graph, maxiter = 150, maxdelta, area, coolexp = 1.5, repulserad, cellsize, root = NULL",
				Inert:  "maxiter maxdelta area coolexp repulserad cellsize root",
			},
			{
				Name: "layout_with_mds", Params: "graph, dist = NULL, dim = 2, options", Inert: "options",
				Unsupported: "dist",
			},
			{Name: "layout.mds", Params: "graph, dist = NULL, dim = 2, options", Inert: "options", Unsupported: "dist"},
			{Name: "layout.fruchterman.reingold", Params: "..., params = list()"},
			{Name: "layout.kamada.kawai", Params: "..., params = list()"},
			{Name: "layout.lgl", Params: "..., params = list()"},
			{Name: "layout.fruchterman.reingold.grid", Params: "graph, ..."},
			{Name: "layout.spring", Params: "graph, ..."},
			{Name: "layout.svd", Params: "graph, ..."},
		},
		Help: "Returns coordinates at which distances in the plane follow distances in the graph, with few " +
			"crossings.\n\n" +
			"All of igraph's force-directed names give this one layout, by stress majorization. It uses no random " +
			"numbers, so it is the same on every run. A heavier edge is shorter, except in layout_with_kk, where " +
			"weights are lengths.",
		Example: "g <- ug(~a:b + b:c + c:d + d:a)\nplot(g, layout = layout_with_fr)",
	},
	{
		Name: "layout_in_circle", Params: "graph, order = NULL, ...",
		Fn: newLayoutBuiltin(func(r *chart.Request, f diagram.Figure) []layout.Point {
			return layout.ComputeCircle(f.Source.VertexCount, readVertexOrder(r, f))
		}),
		Variants: []eval.Variant{
			{Name: "layout.circle", Params: "..., params = list()"},
		},
		Help:    "Returns coordinates that put a graph's nodes on a circle.",
		Example: "layout_in_circle(ug(~a:b:c:d))",
	},
	{
		Name: "layout_as_star", Aliases: []string{"layout.star"}, Params: "graph, center = 1, order = NULL, ...",
		Fn: newLayoutBuiltin(func(r *chart.Request, f diagram.Figure) []layout.Point {
			centre := diagram.ResolveVertices(f.Source, r.Arg("center"))
			return layout.ComputeCircle(f.Source.VertexCount,
				slices.DeleteFunc(readVertexOrder(r, f), func(v int) bool {
					return v == chart.RecycleAt(centre, 0)
				}))
		}),
		Help:    "Returns coordinates that put one node in the middle and the others on a circle.",
		Example: `plot(ug(~a:b + a:c + a:d + a:e), layout = layout_as_star)`,
	},
	{
		Name: "layout_on_grid", Aliases: []string{"layout.grid"}, Params: "graph, width = 0, height = 0, dim = 2, ...",
		Inert: "height",
		Fn: newLayoutBuiltin(func(r *chart.Request, f diagram.Figure) []layout.Point {
			return layout.ComputeGrid(f.Source.VertexCount, r.Int("width"))
		}),
		Help:    "Returns coordinates that put a graph's nodes in rows of a given width.",
		Example: `plot(make_ring(6), layout = layout_on_grid)`,
	},
	{
		Name: "layout_randomly", Params: "graph, dim = 2, ...",
		Fn: newLayoutBuiltin(func(r *chart.Request, f diagram.Figure) []layout.Point {
			return diagram.ReadLayoutMatrix(
				value.WithDim(r.Invoke("runif", value.Int(2*f.Source.VertexCount), value.Num(-1), value.Num(1)),
					f.Source.VertexCount, 2), f.Source.VertexCount)
		}),
		Variants: []eval.Variant{
			{Name: "layout.random", Params: "..., params = list()"},
		},
		Help:    "Returns random coordinates between -1 and 1 for a graph's nodes.",
		Example: `layout_randomly(make_ring(4))`,
	},
	{
		Name: "layout_as_tree", Fn: newLayoutBuiltin(computeTreeLayout),
		Params: `graph, root = numeric(), circular = FALSE, rootlevel = numeric(), mode = c("out", "in", "all"), ` +
			`flip.y = TRUE, ...`,
		Unsupported: "rootlevel",
		Variants: []eval.Variant{
			{Name: "layout.reingold.tilford", Params: "..., params = list()"},
		},
		Help: "Returns coordinates that draw a graph as a rooted tree, each node one row below the neighbour " +
			"through which it is first reached.",
		Example: `layout_as_tree(ug(~a:b + b:c + b:d), root = "a")`,
	},
	{
		Name: "layout_with_sugiyama", Aliases: []string{"layout.sugiyama"},
		Params: `graph, layers = NULL, hgap = 1, vgap = 1, maxiter = 100, weights = NULL, attributes = c("default", ` +
			`"all", "none"), ...`,
		Inert: "weights attributes",
		Fn: func(c *eval.Call) value.Value {
			return value.NewList(value.Named("layout",
				newLayoutBuiltin(func(r *chart.Request, f diagram.Figure) []layout.Point {
					return computeLayeredLayout(r, f, r.Arg("layers"))
				})(c)))
		},
		Help:    "Returns a list whose layout puts a DAG in rows, with its edges pointing down and few crossings.",
		Example: "layout_with_sugiyama(dag(~c:a:b + d:c))$layout",
	},
	{
		Name: "layout_as_bipartite", Aliases: []string{"layout.bipartite"},
		Params: "graph, types = NULL, hgap = 1, vgap = 1, maxiter = 100, ...",
		Fn: newLayoutBuiltin(func(r *chart.Request, f diagram.Figure) []layout.Point {
			r.SetDefault("types", f.Source.VertexAttrs.Get("type"))
			if !r.HasOption("types") {
				panic(value.Errorf("the graph is not bipartite: give 'types', or a vertex attribute 'type'"))
			}
			return computeLayeredLayout(r, f, r.ChartOption("types"))
		}),
		Help: "Returns coordinates that put the two types of node in two rows.",
		Example: `g <- ug(~a:x + a:y + b:y)
plot(g, layout = layout_as_bipartite(g, types = nodes(g) %in% c("x", "y")))`,
	},
	{
		Name: "layout_", Params: "graph, layout, ...", Unsupported: "...", Fn: func(c *eval.Call) value.Value {
			if !value.Inherits(c.Arg("layout"), layoutSpecClass) {
				panic(c.NewArgumentError("layout", "a choice of layout, such as nicely() or in_circle()"))
			}
			args := append(value.PositionalArgs(c.Arg("graph")), value.Fields(value.Field(c.Arg("layout"), "args"))...)
			return c.Apply(value.Field(c.Arg("layout"), "fun"), args...)
		},
		Help: "Returns the coordinates of a layout specification.", Example: "layout_(ug(~a:b:c:d), in_circle())",
	},
	{
		Name: "add_layout_", Params: "graph, ..., overwrite = TRUE", Unsupported: "overwrite",
		Fn: func(c *eval.Call) value.Value {
			return c.Invoke("set_graph_attr", c.Arg("graph"), value.Str("layout"),
				c.InvokeOn("layout_", c.Arg("graph"), c.Dots()...))
		},
		Help:    "Returns the graph with the result of layout_ as its attribute layout.",
		Example: "add_layout_(ug(~a:b:c:d), in_circle())$layout",
	},
	{
		Name:    "nicely",
		Aliases: []string{"in_circle", "as_star", "as_tree", "on_grid", "randomly", "with_fr", "with_kk"},
		Params:  "...",
		Fn: func(c *eval.Call) value.Value {
			return value.WithClass(value.NewList(value.Named("fun", c.MustFindBuiltin("layout_"+c.Name())),
				value.Named("args", value.NewList(c.Dots()...))), layoutSpecClass)
		},
		Help:    "Chooses, for layout_, the layout function of the same name and its arguments.",
		Example: `layout_(ug(~a:b + b:c), as_tree(root = "b"))`,
	},
	{
		Name: "norm_coords", Aliases: []string{"layout.norm"},
		Params: "layout, xmin = -1, xmax = 1, ymin = -1, ymax = 1, zmin = -1, zmax = 1", Unsupported: "zmin zmax",
		Fn: func(c *eval.Call) value.Value {
			positions := diagram.ReadLayoutMatrix(c.Arg("layout"), value.RowCount(c.Arg("layout")))
			if value.IsMatrix(c.Arg("layout")) && value.Dim(c.Arg("layout"))[1] > 2 {
				panic(c.NewArgumentError("layout", "a matrix with two columns"))
			}
			xScaled := diagram.NormalizePositions(positions, c.Float("xmin"), c.Float("xmax"))
			yScaled := diagram.NormalizePositions(positions, c.Float("ymin"), c.Float("ymax"))
			return diagram.ToCoordinateMatrix(
				value.Zip(xScaled, yScaled, len(positions), func(p, q layout.Point) layout.Point {
					return layout.Point{X: p.X, Y: q.Y}
				}))
		},
		Help: "Rescales a layout to fill a rectangle.", Example: `norm_coords(cbind(c(0, 5, 10), c(1, 2, 4)))`,
	},
	{
		Name: "categorical_pal", Params: "n", Fn: func(c *eval.Call) value.Value {
			return value.Of(diagram.OkabeItoPalette()[:min(8, c.PositiveCount("n"))])
		},
		Help:    "Returns up to 8 of the colours that numeric colour values select in a drawing of a graph.",
		Example: `categorical_pal(3)`,
	},
}

// newLayoutBuiltin returns a built-in that returns the result of computeLayout as a coordinate matrix.
func newLayoutBuiltin(computeLayout func(*chart.Request, diagram.Figure) []layout.Point) func(*eval.Call) value.Value {
	computeCoordinates := chart.WrapComputation(func(r *chart.Request) value.Value {
		if r.FiniteNumber("dim", 2) != 2 {
			panic(value.Errorf("'dim' must be 2: there are no layouts in three dimensions"))
		}
		return diagram.ToCoordinateMatrix(computeLayout(r, diagram.ReadFigure(r, r.Arg("graph"))))
	})
	return func(c *eval.Call) value.Value {
		if target, ok := legacyLayouts[c.Name()]; ok {
			return c.InvokeWith(target, collectLegacyArguments(c)...)
		}
		return computeCoordinates(c)
	}
}

// legacyLayouts maps each layout function with the parameters `..., params` to the function that receives them.
var legacyLayouts = map[string]string{
	"layout.fruchterman.reingold": "layout_with_fr",
	"layout.kamada.kawai":         "layout_with_kk",
	"layout.lgl":                  "layout_with_lgl",
	"layout.circle":               "layout_in_circle",
	"layout.random":               "layout_randomly",
	"layout.reingold.tilford":     "layout_as_tree",
}

// collectLegacyArguments returns the arguments of c, with the list params replaced by its elements.
func collectLegacyArguments(c *eval.Call) []value.Arg {
	args := c.Dots()
	for _, arg := range c.MatchedCall().Args {
		if arg.Name != "" && arg.Name != "params" && !slices.ContainsFunc(args, func(dot value.Arg) bool {
			return dot.Name == arg.Name
		}) {
			args = append(args, value.Named(arg.Name, c.Arg(arg.Name)))
		}
	}
	return append(args, value.Fields(c.List("params"))...)
}

func readVertexOrder(r *chart.Request, f diagram.Figure) []int {
	if r.ChartOption("order") != value.Null {
		return diagram.ResolveVertices(f.Source, r.ChartOption("order"))
	}
	return value.Range(f.Source.VertexCount)
}

func computeStressLayout(r *chart.Request, f diagram.Figure) []layout.Point {
	r.IgnoreArguments(
		"coords niter maxiter start.temp grid epsilon kkconst start charge mass spring.length spring.constant " +
			"max.sa.movement area repulserad coolexp maxdelta root")
	r.SetDefault("weights", f.Source.EdgeAttrs.Get("weight"))
	return diagram.ComputeStressLayout(r, f, r.Name() == "layout_with_kk")
}

func computeTreeLayout(r *chart.Request, f diagram.Figure) []layout.Point {
	g, mode := f.Graph(), r.Choice("mode")
	for i, e := range g.Edges {
		g.Edges[i].Directed = e.Directed && mode != "all"
		if mode == "in" {
			g.Edges[i].From, g.Edges[i].To = e.To, e.From
		}
	}
	roots := diagram.ResolveVertices(f.Source, r.Arg("root"))
	if len(roots) == 0 && r.HasOption("root") {
		panic(r.NewArgumentError("root", "nodes of the graph"))
	}
	positions := layout.ComputeTree(g, roots)
	minCorner, maxCorner := layout.BoundingBox(positions)
	for v, p := range positions {
		if r.Bool("circular") {
			positions[v] = layout.FromPolar(maxCorner.Y-p.Y, 2*math.Pi*(p.X-minCorner.X)/(maxCorner.X-minCorner.X+1))
		} else if !r.Bool("flip.y") {
			positions[v].Y = maxCorner.Y - p.Y
		}
	}
	return positions
}

func computeLayeredLayout(r *chart.Request, f diagram.Figure, layers value.Value) []layout.Point {
	r.IgnoreArguments("weights attributes")
	r.Int("maxiter") // only validated: the crossing reduction has its own stopping rule
	var ranks []int
	if layers != value.Null {
		if layers.Len() != f.Source.VertexCount ||
			len(chart.FilterFinite(chart.AsNumbers("layers", layers))) != f.Source.VertexCount {
			panic(value.Errorf("the layers must be a number for each of the %d nodes", f.Source.VertexCount))
		}
		ranks = value.Map(value.AsFactor(layers).V, func(code int32) int { return int(code) - 1 })
	}
	g := f.Graph()
	for i := range g.Edges {
		g.Edges[i].Directed = true
	}
	yOffset := 1.0
	if r.HasOption("types") {
		yOffset = 0
	}
	readGap := func(name string) float64 {
		x := r.Float(name)
		if x > 0 {
			return x
		}
		panic(r.NewArgumentError(name, "a positive number"))
	}
	xGap, yGap := readGap("hgap"), readGap("vgap")
	placement := r.RunInterruptible(len(g.Edges)*len(g.Edges)*f.Source.VertexCount, func() layout.Placement {
		return layout.ComputeLayered(g, ranks)
	})
	return value.Map(placement.Positions, func(p layout.Point) layout.Point {
		return layout.Point{X: p.X * xGap, Y: (p.Y + yOffset) * yGap}
	})
}
