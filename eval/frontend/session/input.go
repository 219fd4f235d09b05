package session

import (
	"io"
	"slices"
	"strconv"
	"strings"

	"chordal/eval"
	"chordal/eval/value"
)

// An InputHandler displays prompt and returns the user's next line, without its
// newline. It returns an error at the end of input and on an interrupt.
type InputHandler func(prompt string) (line string, err error)

// SetInputHandler makes handler the source of lines for readline(), menu() and stdin().
func (s *Session) SetInputHandler(handler InputHandler) {
	s.inputHandler, s.Stdin = handler, &inputReader{session: s}
}

// RequestInput flushes the output, then reads a line with the input handler,
// which must be set. It panics on a write error, so only a built-in may call it.
func (s *Session) RequestInput(prompt string) (string, error) {
	value.Check(s.Flush())
	return s.inputHandler(prompt)
}

// An inputReader adapts the input handler of a session to io.Reader.
type inputReader struct {
	session *Session
	buffer  string
}

func (r *inputReader) Read(p []byte) (int, error) {
	if r.buffer == "" {
		line, err := r.session.RequestInput("")
		if err != nil {
			return 0, io.EOF
		}
		r.buffer = line + "\n"
	}
	n := copy(p, r.buffer)
	r.buffer = r.buffer[n:]
	return n, nil
}

// InputBuiltins are the built-ins that use the input handler. A front end lists
// them in its module.
var InputBuiltins = []eval.Builtin{
	{
		Name: "readline", Package: "base", Params: `prompt = ""`, Fn: readLine,
		Help: "Asks the user for a line of text. In a script the answer is empty.", Example: `readline("Name: ")`,
	},
	{
		Name: "menu", Params: "choices, graphics = FALSE, title = NULL", Inert: "graphics", Fn: showMenu,
		Help:    "Asks the user at the prompt to pick one of some choices, and returns its number, or 0 for none.",
		Example: `if (interactive()) menu(c("forward", "backward"), title = "Which search?")`,
	},
}

func readLine(c *eval.Call) value.Value {
	s := FromInterp(c.Interp)
	if s.inputHandler == nil {
		c.Printf("%s\n", c.String("prompt"))
		return value.Str("")
	}
	line, _ := s.RequestInput(c.String("prompt")) // the end of input yields an empty line
	c.CheckInterrupt()
	return value.Str(strings.TrimSpace(line))
}

func showMenu(c *eval.Call) value.Value {
	s, choices := FromInterp(c.Interp), value.Labels(c.Vector("choices"))
	if s.inputHandler == nil {
		panic(value.Errorf("menu() cannot be used non-interactively"))
	}
	if c.HasNonNull("title") {
		c.Printf("%s\n", c.String("title"))
	}
	c.Printf("\n")
	for i, choice := range choices {
		c.Printf("%d: %s\n", i+1, choice)
	}
	c.Printf("\n")
	for {
		answer, err := s.RequestInput("Selection: ")
		c.CheckInterrupt()
		if err != nil {
			return value.Int(0)
		}
		answer = strings.TrimSpace(answer)
		number, err := strconv.Atoi(answer)
		if err == nil && 0 <= number && number <= len(choices) {
			return value.Int(number)
		}
		i := slices.Index(choices, answer)
		if i >= 0 {
			return value.Int(i + 1)
		}
		c.Printf("Enter an item from the menu, or 0 to exit\n")
	}
}
