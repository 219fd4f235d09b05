package draw

import (
	"fmt"
	"image/color"
	"strings"
	"testing"
)

func TestLaTeXEscaperUsesMathModeAndBreaksLigatures(t *testing.T) {
	const expected = `$\alpha$$_1$ $\leq$ é-{}-{}\texttt{\char34}'`
	actual := NewLaTeXEscaper().Replace(`α₁ ≤ é--"'`)
	if actual != expected {
		t.Errorf("actual %s, expected %s", actual, expected)
	}
}

func TestExportsPreserveStyles(t *testing.T) {
	d := newDiagramWithLayout([]string{"a", "b"}, Edge{From: 0, To: 1, Color: color.NRGBA{R: 255}})
	d.Nodes[0].Fill = color.NRGBA{B: 128, A: 255}
	d.Groups, d.Legend = []Group{{Nodes: []int{1}, Fill: color.NRGBA{R: 255, A: 51}}}, []Node{{Label: "Given"}}
	code := strings.Join(append(d.ToDOT(), d.ToTikZ()...), "\n")
	for _, expected := range []string{
		`fontcolor="#FFFFFF"`, "style=invis", `cluster1 { bgcolor="#FF000033"`,
		"text={rgb,255:red,255;green,255;blue,255}", "opacity=0",
		`\filldraw[color={rgb,255:red,255;green,204;blue,204}`, "{Given}",
	} {
		if !strings.Contains(code, expected) {
			t.Errorf("%s is missing from\n%s", expected, code)
		}
	}
	output := d.RenderText(80, 22, NoColor).String()
	if strings.Contains(output, "─") {
		t.Errorf("the hidden edge is drawn:\n%s", output)
	}
}

func TestWideLayersWithLongLabelsAreTransposed(t *testing.T) {
	labels, edges := []string{"root"}, []Edge(nil)
	for v := 1; v <= 12; v++ {
		labels, edges = append(labels, fmt.Sprint("measurement", v)), append(edges, Edge{From: 0, To: v, HeadTo: true})
	}
	d := newDiagramWithLayout(labels, edges...)
	originalOutput := d.RenderText(80, 22, NoColor).String()
	d.TransposeIfWide()
	if d.Nodes[1].Position.X != d.Nodes[0].Position.X+1 || d.Nodes[12].Position.X != d.Nodes[1].Position.X {
		t.Errorf("the nodes are at %v", d.Positions())
	}
	actual := d.RenderText(80, 22, NoColor).String()
	if actual != originalOutput {
		t.Errorf("the terminal output changed to\n%s", actual)
	}
}

func ExampleDiagram_ToDOT() {
	d := newDiagramWithLayout([]string{"a", "b"}, Edge{From: 0, To: 1, HeadTo: true})
	fmt.Println(strings.Join(d.ToDOT(), "\n"))
	// Output:
	// digraph {
	//   splines=true;
	//   n1 [label="a", pos="0.00,1.00!"];
	//   n2 [label="b", pos="0.00,0.00!"];
	//   n1 -> n2;
	// }
}

func TestCircleMarksAreDrawn(t *testing.T) {
	d := newDiagramWithLayout([]string{"a", "b", "c"},
		Edge{From: 0, To: 1, CircleFrom: true, HeadTo: true}, Edge{From: 0, To: 2, CircleFrom: true, CircleTo: true})
	code := strings.Join(append(d.ToDOT(), d.ToTikZ()...), "\n")
	for _, expected := range []string{"arrowtail=odot, arrowhead=normal", "{Circle[open]}-{Circle[open]}"} {
		if !strings.Contains(code, expected) {
			t.Errorf("%s is missing from\n%s", expected, code)
		}
	}
	output := d.RenderText(80, 22, NoColor).String()
	if strings.Count(output, "○") != 3 {
		t.Errorf("expected 3 circles:\n%s", output)
	}
}
