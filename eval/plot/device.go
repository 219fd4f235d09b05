package plot

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
)

// An Output receives a device's pages. If ctx is cancelled, its methods return immediately and leave no
// partial output.
type Output interface {
	// Show is called with each page and its 1-based number. It is called with the same page again if the page
	// was modified after a Flush.
	Show(ctx context.Context, page *Page, number int) error
	Close(ctx context.Context) error
}

// A Device collects panels into pages and passes them to its output.
type Device struct {
	Name       string
	Size       Point // in points
	Background Color
	Output     Output
	// Interactive means that each page is displayed to the user immediately.
	Interactive bool

	regions    []Rect
	nextRegion int // the index of the region of the next panel
	page       *Page
	pageCount  int
	isDirty    bool
}

// NewGridRegions divides a page into a grid, listed by rows or by columns.
func NewGridRegions(rows, columns int, byRow bool) []Rect {
	regions := make([]Rect, rows*columns)
	for i := range regions {
		row, column := i%rows, i/rows
		if byRow {
			row, column = i/columns, i%columns
		}
		regions[i] = Rect{
			Pt(float64(column)/float64(columns), float64(rows-row-1)/float64(rows)),
			Pt(float64(column+1)/float64(columns), float64(rows-row)/float64(rows)),
		}
	}
	return regions
}

// SetRegions makes the next panel start a page with these regions.
func (d *Device) SetRegions(regions []Rect) { d.regions, d.nextRegion = regions, 0 }

// NewPanel starts a panel in the next region, and a new page if that region is the first. If overlay is set,
// it reuses the last panel's region.
func (d *Device) NewPanel(ctx context.Context, overlay bool) (*Panel, error) {
	panel := &Panel{Region: Rect{Max: Pt(1, 1)}, TextScale: 1, X: Scale{To: 1}, Y: Scale{To: 1}}
	if overlay && d.Panel() != nil {
		panel.Region = d.Panel().Region
	} else {
		if d.nextRegion == 0 {
			if err := d.NewPage(ctx); err != nil {
				return nil, err
			}
		}
		if len(d.regions) > 0 {
			panel.Region, d.nextRegion = d.regions[d.nextRegion], (d.nextRegion+1)%len(d.regions)
		}
	}
	d.page.Panels, d.isDirty = append(d.page.Panels, panel), true
	return panel, nil
}

// NewPage finishes the open page, and starts a blank one.
func (d *Device) NewPage(ctx context.Context) error {
	err := d.Flush(ctx)
	d.page, d.pageCount, d.nextRegion = &Page{Background: d.Background}, d.pageCount+1, 0
	return err
}

// Page returns the open page, or nil.
func (d *Device) Page() *Page { return d.page }

// Panel returns the latest panel, or nil.
func (d *Device) Panel() *Panel {
	if d.page == nil || len(d.page.Panels) == 0 {
		return nil
	}
	return d.page.Panels[len(d.page.Panels)-1]
}

// MarkDirty marks the open page as modified.
func (d *Device) MarkDirty() { d.isDirty = d.page != nil }

// IsPageFull reports whether the next panel would start a new page.
func (d *Device) IsPageFull() bool { return d.nextRegion == 0 }

// CopyPage starts a new page with a copy of the contents of page.
func (d *Device) CopyPage(ctx context.Context, page *Page) error {
	err := d.NewPage(ctx)
	d.page, d.isDirty = page.clone(), true
	d.page.Background = d.Background
	return err
}

// Flush shows the open page if it has changed. More can still be drawn on it.
func (d *Device) Flush(ctx context.Context) error {
	if !d.isDirty {
		return nil
	}
	d.isDirty = false
	return d.Output.Show(ctx, d.page, d.pageCount)
}

// A Session is the open devices of one interpreter, numbered from 2 as in R.
// The zero Session is ready for use.
type Session struct {
	// Capture, if set before anything is drawn, receives each figure as SVG
	// instead of the terminal or a numbered file: when the next figure starts,
	// and on Flush. It is how a notebook collects its figures.
	Capture func(svg []byte)
	// CaptureSize is the size of captured figures in points; zero selects DefaultSize.
	CaptureSize Point
	// Terminal is nil unless output goes to a terminal.
	Terminal TerminalConnection

	devices map[int]*Device
	current int
}

// NoDevice is the number of R's null device.
const NoDevice = 1

// DefaultSize returns the default size of a figure, in points.
func DefaultSize() Point { return Pt(7*72, 5.25*72) }

// Open makes d the current device, and returns its number.
func (s *Session) Open(d *Device) int {
	if s.devices == nil {
		s.devices = map[int]*Device{}
	}
	for s.current = NoDevice + 1; s.devices[s.current] != nil; {
		s.current++
	}
	s.devices[s.current] = d
	return s.current
}

// Current returns the number of the current device, or NoDevice.
func (s *Session) Current() int { return max(s.current, NoDevice) }

// Device returns an open device, or nil.
func (s *Session) Device(number int) *Device { return s.devices[number] }

// DeviceNumbers lists the open devices.
func (s *Session) DeviceNumbers() []int { return slices.Sorted(maps.Keys(s.devices)) }

// Select makes the device with number current or, if it is not open, the next open device.
func (s *Session) Select(number int) {
	numbers := s.DeviceNumbers()
	if len(numbers) > 0 {
		i, _ := slices.BinarySearch(numbers, number)
		s.current = numbers[i%len(numbers)]
	} else {
		s.current = NoDevice
	}
}

// Close flushes and closes the device with number. The device is removed even on error.
func (s *Session) Close(ctx context.Context, number int) error {
	d := s.devices[number]
	if d == nil {
		return nil
	}
	delete(s.devices, number)
	s.Select(s.current)
	return errors.Join(d.Flush(ctx), d.Output.Close(ctx))
}

// CloseAll closes every device.
func (s *Session) CloseAll(ctx context.Context) (err error) {
	for _, number := range s.DeviceNumbers() {
		err = errors.Join(err, s.Close(ctx, number))
	}
	return err
}

// Flush shows the modified page of each interactive device.
func (s *Session) Flush(ctx context.Context) (err error) {
	for _, number := range s.DeviceNumbers() {
		d := s.devices[number]
		if d.Interactive {
			err = errors.Join(err, d.Flush(ctx))
		}
	}
	return err
}

// NewCaptureDevice returns a device that passes its figures to s.Capture.
func (s *Session) NewCaptureDevice() *Device {
	return &Device{
		Name: "notebook", Size: DefaultSize(), Background: Grey(1), Output: captureOutput{s}, Interactive: true,
	}
}

type captureOutput struct{ session *Session }

func (c captureOutput) Show(ctx context.Context, page *Page, _ int) error {
	rendered, err := SVG(cmp.Or(c.session.CaptureSize, DefaultSize())).render(ctx, page)
	if err == nil && c.session.Capture != nil {
		c.session.Capture(rendered.Contents)
	}
	return err
}

func (captureOutput) Close(context.Context) error { return nil }
