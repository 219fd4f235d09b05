package netfile

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"chordal/graphs/base/indices"
	"chordal/stats/exact"
	"chordal/stats/table"
)

const (
	bifNodes = `variable a { type discrete [ 2 ] { x, y }; }
variable b { type discrete [ 3 ] { p, q, r }; }
variable c { type discrete [ 2 ] { u, v }; }
probability ( a ) { table 0.25, 0.75; }
probability ( b ) { table 0.5, 0.25, 0.25; }
`
	netNodes = `node a { states = ("x" "y"); }
node b { states = ("p" "q" "r"); }
discrete node c { label = "100% \"sure\"; }"; states = ("u" "v"); }
potential (a) { data = (0.25 0.75); }
potential (b |) { data = (0.5 0.25 0.25); experience = 10; }
`
	dscNodes = `belief network "small"
node a { name: "A"; type : discrete [ 2 ] = { "x", "y" }; position: (1, 2); }
node b { type = discrete[3] { "p", "q", "r" }; }
node c { type : discrete [ 2 ] = { "u", "v" }; }
probability ( a ) { 0.25, 0.75; }
probability ( b ) { 0.5, 0.25, 0.25; }
`
	netTable = `potential (c | a b) { data = (((.1 .9) (.2 .8) (.3 .7)) % a = x
(( .4 .6) (.5 .5) (5e-1 .5))); }`
)

type testFile struct {
	format Format
	text   string
}

// listEquivalentFiles returns files that all describe one network, in which c has the parents a and b.
func listEquivalentFiles() []testFile {
	return []testFile{
		{
			BIF, bifNodes +
				`probability ( c | a, b ) { (y, r) .5, .5; (x, p) .1, .9; (x, q) .2, .8; (x, r) .3, .7; ` +
				`(y, p) .4, .6; (y, q) .5, .5; }`,
		},
		{
			BIF, bifNodes +
				`probability ( c | a, b ) { default .5, .5; (x, p) .1, .9; (x, q) .2, .8; (x, r) .3, .7; ` +
				`(y, p) .4, .6; }`,
		},
		{
			BIF, "// caf\xe9\nnetwork \"n\" { property see http://example.org ; }\n/* { */" + bifNodes +
				`probability ( "c" "a" "b" ) { table .1 .2 .3 .4 .5 .5 .9 .8 .7 .6 .5 .5 ; }`,
		},
		{NET, "net { node_size = (80 40); }\n" + netNodes + netTable},
		{NET, "class small { inputs = (); outputs = ();\n" + netNodes + netTable + "}"},
		{
			DSC, dscNodes +
				`probability ( c | a, b ) { (0, 0) : .1, .9; (0, 1) : .2, .8; (0, 2) = .3, .7; (1, 0) : .4, .6; ` +
				`default : .5, .5; }`,
		},
	}
}

func TestEquivalentFilesParseToSameTable(t *testing.T) {
	expected := []float64{.1, .9, .4, .6, .2, .8, .5, .5, .3, .7, .5, .5}
	for _, f := range listEquivalentFiles() {
		n, err := Read(t.Context(), f.text, f.format, false)
		if err != nil {
			t.Errorf("%v in\n%s", err, f.text)
			continue
		}
		c := n.Tables[2]
		if !slices.Equal(c.Vars, []int{2, 0, 1}) || !slices.Equal(c.Cells, expected) ||
			!slices.Equal(n.Nodes[1].Levels, []string{"p", "q", "r"}) {
			t.Errorf("actual %v and %v from\n%s", n.Nodes, c, f.text)
		}
	}
}

func TestUnquotedNamesMayContainSpaces(t *testing.T) {
	n, err := Read(t.Context(), `variable blood sugar { type discrete [ 2 ] { very low, <5 mg/l }; }
variable blood { type discrete [ 1 ] { any kind }; }
probability ( blood sugar ) { table 1, 0; }
probability ( blood | blood sugar ) { (very low) 1; (<5 mg/l) 1; }`, BIF, false)
	expected := table.Domain{
		{Name: "blood sugar", Levels: []string{"very low", "<5 mg/l"}}, {Name: "blood", Levels: []string{"any kind"}},
	}
	if err != nil || !reflect.DeepEqual(n.Nodes, expected) || !slices.Equal(n.Tables[1].Vars, []int{1, 0}) {
		t.Errorf("actual %v, %v", n, err)
	}
}

func TestUnnormalizedTablesAreRejectedUnlessAllowed(t *testing.T) {
	const text = `node a { states = ("x" "y"); } potential (a) { data = (1 3); }`
	if n, err := Read(t.Context(), text, NET, true); err != nil ||
		!slices.Equal(n.Tables[0].Cells, []float64{0.25, 0.75}) {
		t.Errorf("actual %v, %v", n, err)
	}
	if _, err := Read(t.Context(), text, NET, false); err == nil || !strings.Contains(err.Error(), "sums to 4") {
		t.Errorf("unexpected error value: %v", err)
	}
}

func TestErrorsReportLineAndCause(t *testing.T) {
	var oversizedText strings.Builder
	var parents []string
	for v := range 70 {
		parents = append(parents, fmt.Sprint("v", v))
		fmt.Fprintf(&oversizedText, "variable v%d { type discrete [ 2 ] { x, y }; }", v)
	}
	for expected, f := range map[string]testFile{
		"line 1: a network must have":               {BIF, ""},
		`line 1: expected a node or a table`:        {BIF, "<?xml version"},
		"line 3: the node 'c' has no table":         {BIF, bifNodes},
		"line 6: 'c' has no probabilities for (y)":  {BIF, bifNodes + "probability ( c | a ) { (x) 1, 0; }"},
		"line 6: 'a' has no state 'z'":              {BIF, bifNodes + "probability ( c | a ) { (z) 1, 0; }"},
		"line 7: these probabilities of 'c' are":    {BIF, bifNodes + "probability ( c | a ) { (x) 1, 0;\n(x) 0, 1; }"},
		"line 6: 'c' needs 4 numbers here, but has": {BIF, bifNodes + "probability ( c | a ) { table 1, 0; }"},
		"line 6: there is no node 'd'":              {BIF, bifNodes + "probability ( c | d ) { default 1, 0; }"},
		"line 6: 'a' already has a table":           {BIF, bifNodes + "probability ( a ) { table 1, 0; }"},
		"line 6: 'c' occurs twice":                  {BIF, bifNodes + "probability ( c | c ) { default 1, 0; }"},
		`line 6: expected a probability or ';'`:     {BIF, bifNodes + "probability ( c ) { table 2, -1; }"},
		"line 6: the node 'a' is declared twice":    {BIF, bifNodes + bifNodes},
		"line 1: 'a' should have 9000000000 states": {BIF, "variable a { type discrete [ 9000000000 ] { x }; }"},
		"line 1: the name, label or states":         {BIF, "variable a { type discrete [ 1 ] { caf\xe9 }; }"},
		"line 1: expected 'discrete'":               {BIF, "variable a { type continuous; }"},
		"line 2: with that of 'v0' the tables have": {
			BIF, oversizedText.String() + "\nprobability ( " + strings.Join(parents, " ") + " ) { default 1, 0; }",
		},
		"line 6: only discrete chance nodes": {NET, netNodes + "continuous node d { }"},
		"line 1: only discrete chance nodes": {NET, "class k { discrete decision d { } }"},
		"line 1: expected '='":               {NET, "class k { temporal node d; }"},
		"line 1: expected ';'":               {NET, `node a { states = ("x") } node b { states = ("y"); }`},
		"line 1: a quote is never closed":    {NET, `node a { states = ("x); }`},
		"line 6: the table of 'c' is given by a": {
			NET, netNodes + "potential (c) { model_nodes = ();\nmodel_data = (Binomial (1, 0.5)); }",
		},
		"line 7: the table of 'c' is given by a": {
			DSC, dscNodes + "probability ( c | a ) { function: max; (0) : 1, 0; (1) : 0, 1; }",
		},
		"line 7: 'a' has no state '2'": {DSC, dscNodes + "probability ( c | a ) { (2) : 1, 0; }"},
		"the directed edges form a cycle": {
			NET, `node a { states = ("x"); } node b { states = ("x"); } potential (a | b) { data = (1); } potential ` +
				`(b | a) { data = (1); }`,
		},
	} {
		if _, err := Read(t.Context(), f.text, f.format, false); err == nil ||
			!strings.Contains(err.Error(), expected) {
			t.Errorf("expected %q, actual %v", expected, err)
		}
	}
}

func newRandomNetwork(r *rand.Rand, nodeCount int, generateName func() string) *Network {
	n := &Network{Labels: make([]string, nodeCount)}
	for v := range nodeCount {
		node := table.Variable{Name: fmt.Sprint(generateName(), v)}
		for i := range 1 + r.IntN(4) {
			node.Levels = append(node.Levels, fmt.Sprint(generateName(), i, generateName()))
		}
		n.Nodes = append(n.Nodes, node)
		family := append([]int{v}, r.Perm(v)[:r.IntN(min(v, 3)+1)]...)
		t := &table.Table{Vars: family, Dims: indices.Pick(n.Nodes, family).Dims()}
		for range int(table.Size(t.Dims)) {
			t.Cells = append(t.Cells, r.ExpFloat64())
		}
		for row := range slices.Chunk(t.Cells, t.Dims[0]) {
			normalizeProbabilities(row, exact.Sum(row), true)
		}
		n.Tables = append(n.Tables, t)
	}
	return n
}

func TestWriteReadRoundTrip(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	fragments := append(strings.Fields(`a é 北 table node property - . " \ % // /* */ ( ) { } [ ] ; , | = : '`), " ",
		"", "", "")
	generateName := func() string { return fragments[r.IntN(len(fragments))] + fragments[r.IntN(len(fragments))] }
	for range 300 {
		n := newRandomNetwork(r, 1+r.IntN(5), generateName)
		for _, format := range []Format{NET, BIF, DSC} {
			text, _, err := Write(n, format)
			actual, readErr := Read(t.Context(), string(text), format, false)
			if err != nil || !reflect.DeepEqual(actual, n) {
				t.Fatalf("%v, %v after writing\n%s", err, readErr, text)
			}
		}
	}
}

func TestCorruptInputReturnsNetworkOrLineError(t *testing.T) {
	r, linePrefixPattern := rand.New(rand.NewPCG(3, 4)), regexp.MustCompile(`^line [1-9]\d*: `)
	for _, f := range listEquivalentFiles() {
		for range 2000 {
			text := []byte(f.text)
			for range 1 + r.IntN(3) {
				sourceOffset, position := r.IntN(len(text)), r.IntN(len(text))
				text = slices.Replace(text, position, min(len(text), position+r.IntN(8)),
					[]byte(f.text[min(sourceOffset, len(f.text)):min(sourceOffset+r.IntN(8), len(f.text))])...)
			}
			n, err := Read(t.Context(), string(text), f.format, false)
			if err != nil {
				if !linePrefixPattern.MatchString(err.Error()) {
					t.Fatalf("%v from\n%s", err, text)
				}
				continue
			}
			for _, cpt := range n.Tables {
				if len(n.Tables) != len(n.Nodes) || !(math.Abs(exact.Sum(cpt.Cells)-table.Size(cpt.Dims[1:])) < 1e-9) {
					t.Fatalf("actual %v from\n%s", cpt, text)
				}
			}
		}
	}
}

func TestTruncatedInputReturnsError(t *testing.T) {
	for _, f := range listEquivalentFiles() {
		// A file truncated before the declaration of c has no tables, and one truncated later has no table
		// for c.
		for end := range len(f.text) {
			if _, err := Read(t.Context(), f.text[:end], f.format, false); err == nil {
				t.Fatalf("no error from\n%s", f.text[:end])
			}
		}
	}
}

func TestReadingStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Read(ctx, listEquivalentFiles()[0].text, BIF, false); !errors.Is(err, context.Canceled) {
		t.Errorf("unexpected error value: %v", err)
	}
}

func BenchmarkRead(b *testing.B) {
	text, _, _ := Write(newRandomNetwork(rand.New(rand.NewPCG(5, 6)), 1000, func() string { return "n" }), BIF)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		if _, err := Read(b.Context(), string(text), BIF, false); err != nil {
			b.Fatal(err)
		}
	}
}
