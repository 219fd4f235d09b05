package progress

import (
	"context"
	"io"
)

// NewReader wraps r to report how many of its total bytes have been read, and to fail once ctx is cancelled.
// total is 0 if unknown.
func NewReader(ctx context.Context, r io.Reader, total int) io.Reader {
	return &reader{ctx: ctx, source: r, total: total}
}

type reader struct {
	ctx              context.Context
	source           io.Reader
	doneCount, total int
}

func (r *reader) Read(p []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := r.source.Read(p)
	r.doneCount += n
	if err != nil { // otherwise the report would persist while the script that was read runs
		Report(r.ctx, "", 0, 0)
	} else {
		Report(r.ctx, "kB read", r.doneCount/1000, r.total/1000)
	}
	return n, err
}
