package solver

import (
	"sync"
	"sync/atomic"
)

// each runs task(0) … task(count−1) on up to the given number of threads. A
// panic in any of them resurfaces in the caller, where it can be recovered.
func each(threads, count int, task func(int)) {
	if min(threads, count) <= 1 {
		for i := range count {
			task(i)
		}
		return
	}
	var (
		next    atomic.Int64
		workers sync.WaitGroup
		rethrow atomic.Pointer[func()]
	)
	work := func() {
		defer func() {
			if cause := recover(); cause != nil {
				again := func() { panic(cause) }
				rethrow.Store(&again)
			}
		}()
		for i := next.Add(1); i <= int64(count); i = next.Add(1) {
			task(int(i - 1))
		}
	}
	for range min(threads, count) - 1 {
		workers.Go(work)
	}
	work()
	workers.Wait()
	if again := rethrow.Load(); again != nil {
		(*again)()
	}
}
