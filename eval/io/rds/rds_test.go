package rds

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"

	"chordal/eval/value"
)

func newSampleValue(s Session) value.Value {
	code := value.Must(value.Parse("", "f(x[, 1], g = function(a, b = 2) a + b)"))[0]
	return value.NewList(
		value.Named("frame", value.NewFrame(value.Named("f", value.AsFactor(value.Strs("é", value.NAString, "a"))),
			value.Named("x", value.Of([]float64{1.5, value.NA(), -2})))),
		value.Named("array", value.WithDimNames(value.WithDim(value.Lgls(true, false), 1, 2), []string{
			"r", "c",
		}, nil, []string{"a", "b"})),
		value.Named("code", code),
		value.Named("closure", &value.Closure{
			Params: []value.Arg{value.Named("x", value.EmptyArg)}, Body: code, Env: s.Global,
		}),
		value.Named("others", value.ListOf(value.Null, value.Scalar(1+2i), value.Of([]byte{7}))),
	)
}

func encodeSample(s Session, format Format) []byte {
	var file bytes.Buffer
	s.Write(&file, newSampleValue(s), format)
	return file.Bytes()
}

func TestRoundTrip(t *testing.T) {
	s := Session{Global: value.NewEnv(nil)}
	for _, format := range []Format{{Version: 2}, {Version: 3}, {Version: 3, ASCII: true}} {
		actual := s.Read(bytes.NewReader(encodeSample(s, format)))
		if !value.Identical(actual, newSampleValue(s)) {
			t.Errorf("%+v: actual %s", format, value.Deparse(actual))
		}
	}
}

func TestEnvironmentIdentityIsPreserved(t *testing.T) {
	env := value.NewEnv(nil)
	env.Set("self", env)
	var file bytes.Buffer
	Session{}.WriteWorkspace(&file, []value.Arg{value.Named("a", env), value.Named("b", env)}, Format{Version: 3})
	actual := Session{}.ReadWorkspace(&file)
	a := actual[0].Value
	if a != actual[1].Value || value.Dollar(a, "self") != a {
		t.Error("the environment was duplicated")
	}
}

// recoverReadPanic reads contents and returns the panic value, or nil.
func recoverReadPanic(contents []byte) (recovered any) {
	defer func() { recovered = recover() }()
	Session{}.Read(bytes.NewReader(contents))
	return nil
}

func TestCorruptInputReturnsValueOrError(t *testing.T) {
	s, random := Session{Global: value.NewEnv(nil)}, rand.New(rand.NewPCG(1, 2))
	for _, format := range []Format{{Version: 3}, {Version: 3, ASCII: true}} {
		encoded := encodeSample(s, format)
		for range 3000 {
			file := bytes.Clone(encoded)
			file[random.IntN(len(file))] = byte(random.IntN(256))
			func() {
				defer func() {
					recovered := recover()
					if recovered != nil {
						if _, isRError := recovered.(*value.Error); !isRError {
							t.Fatalf("%q: %v", file, recovered)
						}
					}
				}()
				s.Read(bytes.NewReader(file))
			}()
		}
	}
}

func TestEveryTruncationIsAnError(t *testing.T) {
	encoded := encodeSample(Session{Global: value.NewEnv(nil)}, Format{Version: 3})
	for n := range encoded {
		if _, ok := recoverReadPanic(encoded[:n]).(*value.Error); !ok {
			t.Fatalf("truncated to %d bytes: %v", n, recoverReadPanic(encoded[:n]))
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(encodeSample(Session{Global: value.NewEnv(nil)}, Format{Version: 3}))
	f.Fuzz(func(t *testing.T, contents []byte) {
		recovered := recoverReadPanic(contents)
		if recovered != nil {
			if _, ok := recovered.(*value.Error); !ok {
				t.Error(recovered)
			}
		}
	})
}

func TestUnmarkedStringsUseWriterEncoding(t *testing.T) {
	file := "X\n\x00\x00\x00\x03\x00\x04\x01\x00\x00\x03\x05\x00\x00\x00\x00\x06CP1252" +
		"\x00\x00\x00\x10\x00\x00\x00\x01\x00\x00\x00\x09\x00\x00\x00\x04caf\xe9"
	actual := (Session{}).Read(strings.NewReader(file))
	if !value.Identical(actual, value.Str("café")) {
		t.Errorf("actual %s", value.Deparse(actual))
	}
}
