package network

import (
	"context"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/io/netfile"
	"chordal/eval/value"
)

// ReadNetwork parses the argument file in the specified format. With areWeights, its numbers need not sum to 1.
func ReadNetwork(c *eval.Call, format netfile.Format, areWeights bool) *netfile.Network {
	if value.Identical(c.Arg("file"), value.Str("")) {
		panic(
			value.Errorf(
				"'file' is empty; system.file gives \"\" for a package's file until `chordal data PACKAGE` has " +
					"fetched it"))
	}
	input := value.Must(args.Connections(c).OpenInput(c.Context(), c.Arg("file"), ""))
	text := input.Text
	n, err := c.RunInterruptibleEngine(len(text)*eval.SortStepsPerElement,
		func(ctx context.Context) (*netfile.Network, error) {
			return netfile.Read(ctx, text, format, areWeights)
		})
	c.CheckInterrupt()
	if err != nil { // invalid encoding is reported only if parsing fails, as it is harmless in comments
		value.Check(input.ValidateText("file(path, encoding = %q)"))
		panic(value.Errorf("cannot read '%s': %v", input.Name, err))
	}
	input.Text = ""
	return n
}

// Write saves n to the argument file in the specified format.
func (n Conditionals) Write(c *eval.Call, format netfile.Format) {
	cellCount := 0
	for _, t := range n.Tables {
		cellCount += len(t.Cells)
	}
	var text []byte
	var unportableName string
	var err error
	c.DoInterruptible(cellCount*eval.FormatStepsPerElement, func() {
		text, unportableName, err = netfile.Write(&netfile.Network{Nodes: n.Domain, Tables: n.Tables}, format)
	})
	args.Connections(c).Write(c.Arg("file"), false, c, value.Must(text, err))
	if unportableName != "" {
		c.Warnf("the name %s is written in quotes, but other programs may not read it",
			value.Quote(unportableName, '"'))
	}
}
