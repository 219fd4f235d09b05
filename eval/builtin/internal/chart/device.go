package chart

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"

	"chordal/eval"
	"chordal/eval/io/fileio"
	"chordal/eval/plot"
	"chordal/eval/value"
	"chordal/graphs/draw"
)

// DeviceState is the graphics state of an interpreter.
type DeviceState struct {
	Interpreter  *eval.Interp
	Session      *plot.Session
	Pars         map[*plot.Device]map[string]value.Value
	Palette      []string          // nil for the default palette
	capabilities plot.Capabilities // zero until the first page is drawn
	modeOverride plot.Mode         // in effect when capabilities were detected
}

// LoadDeviceState returns the graphics state of the interpreter of c, initializing it on first use.
func LoadDeviceState(c *eval.Call) *DeviceState {
	s := c.State[DeviceState]()
	if s.Interpreter == nil {
		*s = DeviceState{
			Interpreter: c.Interp, Session: c.State[plot.Session](), Pars: map[*plot.Device]map[string]value.Value{},
		}
		c.OnClose(func() { value.Check(s.Session.CloseAll(s.Interpreter.Context())) })
		c.OnStatementEnd(func() {
			if s.Interpreter.Interactive && s.Session.Capture == nil {
				s.flushPage()
			}
		})
	}
	return s
}

func (s *DeviceState) flushPage() { value.Check(s.Session.Flush(s.Interpreter.Context())) }

// Device returns the current device, opening the screen if there is none.
func (s *DeviceState) Device() *plot.Device {
	if s.Session.Current() == plot.NoDevice {
		s.OpenScreen()
	}
	return s.Session.Device(s.Session.Current())
}

// markModified marks the current page as dirty. A terminal device flushes it before the next output, so that
// consecutive additions in a script produce one image.
func (s *DeviceState) markModified() {
	d := s.Device()
	d.MarkDirty()
	if _, ok := d.Output.(plot.Terminal); ok {
		s.Interpreter.BeforeOutput(func() {
			if d.IsPageFull() {
				s.flushPage()
			}
		})
	}
}

// OpenScreen opens the default device: a capture device, the terminal, or numbered SVG files.
func (s *DeviceState) OpenScreen() {
	s.flushPage()
	if s.Session.Capture != nil {
		s.Session.Open(s.Session.NewCaptureDevice())
		return
	}
	d := &plot.Device{Name: "terminal", Size: plot.DefaultSize(), Background: plot.Grey(1), Interactive: true}
	modeOverride := value.Must(plot.ParseModeOverride(os.Getenv))
	if modeOverride == plot.SVGMode || modeOverride == "" && !s.Interpreter.Terminal {
		d.Name = "svg"
		d.Output = &plot.NumberedFileOutput{Size: d.Size, ReportFileName: func(file string) {
			s.Interpreter.PrintStderrf("Plot saved as %s\n", file)
		}}
	} else {
		d.Output = s.openTerminal(modeOverride)
	}
	s.Session.Open(d)
}

// openTerminal returns the terminal output. It caches the detected capabilities until modeOverride changes.
func (s *DeviceState) openTerminal(modeOverride plot.Mode) plot.Terminal {
	connection := s.Session.Terminal
	if connection == nil {
		connection = nullTerminal{}
	}
	if s.capabilities.Mode == "" || modeOverride != s.modeOverride {
		capabilities := plot.DetectCapabilities(s.Interpreter.Context(), connection, modeOverride, os.Getenv)
		s.Interpreter.CheckInterrupt() // so that an interrupted query is not cached as a missing reply
		s.capabilities, s.modeOverride = capabilities, modeOverride
		if !s.Interpreter.Terminal {
			s.capabilities.Depth = draw.NoColor
		}
	}
	return plot.Terminal{Out: screenWriter{s.Interpreter}, Window: connection.Window, Capabilities: s.capabilities}
}

// nullTerminal replaces the terminal connection when terminal graphics are forced into a pipe.
type nullTerminal struct{}

func (nullTerminal) Query(context.Context, string) string { return "" }

func (nullTerminal) Window() plot.Window { return plot.Window{Columns: 80, Rows: 24} }

// screenWriter flushes pending output and then writes to standard output, bypassing any sink.
type screenWriter struct{ in *eval.Interp }

func (w screenWriter) Write(p []byte) (int, error) {
	if err := w.in.Flush(); err != nil {
		return 0, err
	}
	return w.in.Stdout.Write(p)
}

// ResolveOutputPath returns the absolute path in the argument name. It validates the path when the device
// opens, before anything is drawn.
func (r *Request) ResolveOutputPath(name string) string {
	path := fileio.ExpandPath(r.String(name))
	if directory, err := os.Stat(filepath.Dir(plot.FormatPageFileName(path, 1))); err != nil || !directory.IsDir() {
		panic(value.Errorf("cannot open file '%s': its directory does not exist", path))
	}
	if file, err := os.Stat(cmp.Or(path, ".")); err == nil && file.IsDir() {
		panic(value.Errorf("cannot open file '%s': it is a directory", path))
	}
	return value.Must(filepath.Abs(path))
}

// SaveFile writes contents to path. An existing file is replaced only if the write succeeds.
func SaveFile(path string, contents []byte) error {
	file, err := fileio.CreateFile(path, false)
	if err != nil {
		return err
	}
	_, err = file.Write(contents)
	return errors.Join(err, file.Close())
}
