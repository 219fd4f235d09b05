package ggdag

import (
	"slices"

	"chordal/eval"
	"chordal/eval/value"
)

// componentClass is the class of what + adds to a plot: a list with the field labels or theme.
const componentClass = "ggdag_component"

var componentBuiltins = []eval.Builtin{
	{
		Name: "+.ggdag_plot", Params: "e1, e2", Fn: addComponent,
		Help:    "Adds a theme or titles to a ggdag plot. The layers and scales of ggplot2 are not provided.",
		Example: "p <- ggdag(m_bias()) + theme_dag()\np",
	},
	{
		Name: "theme_dag", Params: `base_size = 12, base_family = "", ...`, Inert: "base_family", Unsupported: "...",
		Aliases: []string{
			"theme_dag_blank", "theme_dag_grid", "theme_dag_grey", "theme_dag_gray", "theme_dag_grey_grid",
			"theme_dag_gray_grid",
		},
		Fn: buildTheme,
		Help: "Sets the font size of the titles of a ggdag plot. In every theme, a plot has no axes, grid or " +
			"background.",
		Example: `ggdag(m_bias()) + theme_dag(base_size = 14)`,
	},
	{
		Name: "theme_void", Package: "ggplot2", Fn: buildTheme, Inert: "base_family base_line_size base_rect_size",
		Params: `base_size = 11, base_family = "", base_line_size = base_size/22, base_rect_size = base_size/22`,
		Help:   "Sets the font size of the titles of a ggdag plot.", Example: `ggdag(m_bias()) + theme_void()`,
	},
	{
		Name: "ggtitle", Package: "ggplot2", Params: "label, subtitle", Synonyms: "title=label",
		Fn: func(c *eval.Call) value.Value {
			c.Arg("label") // it has no default
			return buildTitles(c, "title", "subtitle")
		},
		Help: "Sets the title and subtitle of a ggdag plot.", Example: `ggdag(m_bias()) + ggtitle("M-bias")`,
	},
	{
		Name: "labs", Package: "ggplot2", Params: "..., title, subtitle, caption",
		Fn: func(c *eval.Call) value.Value {
			for _, dot := range c.Dots() {
				if !slices.Contains([]string{"x", "y", "color", "colour", "fill", "shape"}, dot.Name) {
					panic(value.Errorf("an argument in '...' must be named x, y, color, colour, fill or shape, not %q",
						dot.Name))
				}
			}
			return buildTitles(c, "title", "subtitle", "caption")
		},
		Help: "Sets the title, subtitle and caption of a ggdag plot.\n\nIt accepts the titles of axes and legends, " +
			"which are not drawn.",
		Example: `ggdag(m_bias()) + labs(title = "M-bias", caption = "m is a collider")`,
	},
}

func newComponent(field string, settings ...value.Arg) value.Value {
	return value.WithClass(value.NewList(value.Named(field, value.NewList(settings...))), componentClass)
}

func buildTheme(c *eval.Call) value.Value {
	return newComponent("theme", value.Named("base_size", value.Num(c.NonNegative("base_size"))))
}

// buildTitles returns the component that sets each of params that c supplies. NULL clears a title.
func buildTitles(c *eval.Call, params ...string) value.Value {
	var titles []value.Arg
	for _, param := range params {
		if c.Has(param) {
			text := ""
			if c.HasNonNull(param) {
				text = c.String(param)
			}
			titles = append(titles, value.Named(param, value.Str(text)))
		}
	}
	return newComponent("labels", titles...)
}

func addComponent(c *eval.Call) value.Value {
	plot, component := c.Object("e1", plotClass), c.Arg("e2")
	if component == value.Null {
		return plot
	}
	if !value.Inherits(component, componentClass) {
		panic(c.NewArgumentError("e2", "a result of theme_dag, theme_void, ggtitle or labs"))
	}
	for _, field := range value.Fields(component) {
		settings := value.Field(plot, field.Name)
		for _, setting := range value.Fields(field.Value) {
			settings = value.WithField(settings, setting.Name, setting.Value)
		}
		plot = value.WithField(plot, field.Name, settings)
	}
	return plot
}
