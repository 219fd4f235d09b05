// Package progress lets a long computation report its progress to a Meter in its context.
package progress

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
)

// A Meter holds the latest report. It is safe for concurrent use.
type Meter struct {
	mutex            sync.Mutex
	label            string
	doneCount, total int
	reportCount      atomic.Uint64
}

type contextKey struct{}

// WithMeter returns a context whose reports go to meter.
func WithMeter(ctx context.Context, meter *Meter) context.Context {
	return context.WithValue(ctx, contextKey{}, meter)
}

// Suppress returns a context whose reports are discarded, so that those of subtasks do not overwrite the task's
// own.
func Suppress(ctx context.Context) context.Context { return WithMeter(ctx, &Meter{}) }

// Report records that doneCount of total units, described by a label such as "edges added", are finished. total is
// 0 if unknown. It is cheap enough to call at every step.
func Report(ctx context.Context, label string, doneCount, total int) {
	if meter, ok := ctx.Value(contextKey{}).(*Meter); ok {
		meter.Set(label, doneCount, total)
	}
}

// Set replaces the report. An empty label clears it.
func (m *Meter) Set(label string, doneCount, total int) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.label, m.doneCount, m.total = label, doneCount, total
	m.reportCount.Add(1)
}

// Mark returns the current sequence number, for ClearSince.
func (m *Meter) Mark() uint64 { return m.reportCount.Load() }

// ClearSince clears the report if it was made after mark, because its computation has ended. Otherwise it
// costs one atomic load.
func (m *Meter) ClearSince(mark uint64) {
	if m.reportCount.Load() != mark {
		m.Set("", 0, 0)
	}
}

func (m *Meter) String() string {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	switch {
	case m.label == "":
		return ""
	case m.total > 0:
		return fmt.Sprintf("%d of %d %s", m.doneCount, m.total, m.label)
	case m.doneCount == 1: // the first word that ends in s is the plural
		return "1 " + strings.TrimSpace(strings.Replace(m.label+" ", "s ", " ", 1))
	}
	return fmt.Sprintf("%d %s", m.doneCount, m.label)
}
