package session

import "chordal/eval/plot"

// CaptureFigures passes each figure to display as SVG, instead of drawing it on
// the terminal or saving it to a numbered file. It must be called before any
// plotting. A figure is passed when the next one starts, and on FlushFigures.
func (s *Session) CaptureFigures(display func(svg []byte)) { s.State[plot.Session]().Capture = display }

// SetFigureSize sets the size of captured figures in points. Zero selects the default size.
func (s *Session) SetFigureSize(size plot.Point) { s.State[plot.Session]().CaptureSize = size }

// FlushFigures displays the current figure if it has changed since it was last displayed.
func (s *Session) FlushFigures() error { return s.State[plot.Session]().Flush(s.Context()) }
