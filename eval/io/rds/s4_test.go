package rds

import (
	"bytes"
	"testing"

	"chordal/eval/value"
)

func writeAndRead(s Session, v value.Value) value.Value {
	var file bytes.Buffer
	s.Write(&file, v, Format{Version: 3})
	return s.Read(&file)
}

func TestS4RoundTrip(t *testing.T) {
	s := Session{Global: value.NewEnv(nil)}
	for _, base := range []value.Value{
		value.NewS4Object(), value.Num(1), value.ListOf(value.Null), &value.Closure{Body: value.Null, Env: s.Global},
		value.NewCall("f"),
	} {
		expected := value.WithS4Slot(value.WithS4Class(base, "A", ".GlobalEnv"), "empty", value.Null)
		actual := writeAndRead(s, expected)
		slot, hasSlot := value.GetS4Slot(actual, "empty")
		if !value.Identical(actual, expected) || !value.IsS4(actual) || !hasSlot || slot != value.Null {
			t.Errorf("%s: actual %s", base.Type(), value.Deparse(actual))
		}
	}
}
