package plot

import (
	"context"
	"slices"
)

// A RenderedImage is the result of rendering: the contents of a file.
type RenderedImage struct {
	Contents []byte
	// MissingGlyphs lists the characters that are drawn as boxes, because the font has no glyph for them.
	MissingGlyphs []rune
}

// A Format renders a page. If ctx is cancelled, its result is undefined.
type Format func(ctx context.Context, page *Page) (RenderedImage, error)

// render renders a snapshot of page, and returns immediately if ctx is cancelled.
func (format Format) render(ctx context.Context, page *Page) (RenderedImage, error) {
	page = page.clone() // after cancellation the renderer may still be reading while marks are added
	return runCancellable(ctx, func() (RenderedImage, error) { return format(ctx, page) })
}

func (p *Page) clone() *Page {
	copied := *p
	copied.Captions = slices.Clip(p.Captions)
	copied.Panels = mapSlice(p.Panels, func(panel *Panel) *Panel {
		copied := *panel
		copied.Marks = slices.Clip(panel.Marks)
		return &copied
	})
	return &copied
}

// runCancellable runs compute on a goroutine. On cancellation it returns immediately; compute keeps running and
// its result is discarded. The libraries that rasterize, compress and save cannot be interrupted.
func runCancellable[T any](ctx context.Context, compute func() (T, error)) (zero T, err error) {
	if ctx.Err() != nil {
		return zero, ctx.Err()
	}
	var result T
	var computeErr error
	panicValues := make(chan any, 1)
	go func() {
		defer func() { panicValues <- recover() }()
		result, computeErr = compute()
	}()
	select {
	case <-ctx.Done():
	case panicValue := <-panicValues:
		if panicValue != nil {
			panic(panicValue)
		}
	}
	if ctx.Err() != nil {
		return zero, ctx.Err()
	}
	return result, computeErr
}
