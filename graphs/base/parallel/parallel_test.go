package parallel

import (
	"context"
	"errors"
	"fmt"
	"testing"
)

func ExampleFor() {
	squares := make([]int, 5)
	err := For(context.Background(), len(squares), func(_, task int) { squares[task] = task * task })
	fmt.Println(squares, err)
	// Output: [0 1 4 9 16] <nil>
}

func TestForForwardsPanics(t *testing.T) {
	defer func() {
		recovered := recover()
		if recovered != "task 70" {
			t.Errorf("recovered %v", recovered)
		}
	}()
	_ = For(t.Context(), 100, func(_, task int) {
		if task == 70 {
			panic("task 70")
		}
	})
}

func TestForStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if err := For(ctx, 1<<40, func(int, int) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func ExampleTry() {
	fmt.Println(Try(context.Background(), 100, func(task int) error {
		if task%10 == 7 {
			return fmt.Errorf("task %d failed", task)
		}
		return nil
	}))
	// Output: task 7 failed
}
