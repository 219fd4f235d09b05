// Package parallel distributes tasks over the CPU cores. All parallel loops use it.
package parallel

import (
	"cmp"
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// WorkerCount returns the maximum number of goroutines that For uses.
func WorkerCount() int { return runtime.GOMAXPROCS(0) }

// For calls work for every task from 0 to taskCount-1. The worker argument, which is below the worker count,
// indexes scratch buffers. For results that do not depend on the number of cores, define the tasks from the
// input alone, and combine their results in order.
//
// For stops early if ctx is cancelled, and returns ctx's error. A panic in work is raised again in the
// caller.
func For(ctx context.Context, taskCount int, work func(worker, task int)) error {
	var (
		nextTask   atomic.Int64
		group      sync.WaitGroup
		once       sync.Once
		panicValue any
	)
	runWorker := func(worker int) {
		defer func() {
			recovered := recover()
			if recovered != nil {
				nextTask.Store(int64(taskCount))
				once.Do(func() { panicValue = recovered })
			}
		}()
		for task := int(nextTask.Add(1)) - 1; task < taskCount && ctx.Err() == nil; task = int(nextTask.Add(1)) - 1 {
			work(worker, task)
		}
	}
	for worker := 1; worker < min(WorkerCount(), taskCount); worker++ {
		group.Go(func() { runWorker(worker) })
	}
	runWorker(0)
	group.Wait()
	if panicValue != nil {
		panic(panicValue)
	}
	return ctx.Err()
}

// Try is For with tasks that can fail. It returns the error of the failed task
// with the lowest number, whatever the order in which they ran.
func Try(ctx context.Context, taskCount int, work func(task int) error) error {
	errs := make([]error, taskCount)
	if err := For(ctx, taskCount, func(_, task int) { errs[task] = work(task) }); err != nil {
		return err
	}
	return cmp.Or(errs...)
}
