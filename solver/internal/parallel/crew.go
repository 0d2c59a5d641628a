// Package parallel shares short loops among threads.
package parallel

import (
	"cmp"
	"runtime"
	"sync/atomic"
	"time"
)

// Crew shares loops among threads. Waking a thread can take as long as a whole
// gradient, so a helper waits on its feet for the next loop before it leaves.
// One goroutine at a time may use a crew, which needs no closing.
type Crew struct {
	threads int
	latest  atomic.Pointer[loop]
	helpers atomic.Int64
}

// NewCrew returns a crew of at most this many threads, where 0 means all cores.
func NewCrew(threads int) *Crew {
	cores := runtime.GOMAXPROCS(0)
	return &Crew{threads: min(cmp.Or(threads, cores), cores)}
}

// Chunks runs task on consecutive ranges of the given size that cover 0 … n−1.
// The ranges do not depend on the number of threads.
func (c *Crew) Chunks(n, size int, task func(chunk, from, to int)) {
	c.Each((n+size-1)/size, func(chunk int) { task(chunk, chunk*size, min((chunk+1)*size, n)) })
}

// linger is how long a thread stays awake with nothing to do.
const linger = time.Millisecond

// loop is one call of Each.
type loop struct {
	task           func(int)
	count          int64
	claimed, ended atomic.Int64
	done           chan struct{}
	rethrow        atomic.Pointer[func()]
}

// Each runs task(0) … task(count−1). A panic in any of them resurfaces in the
// caller, where it can be recovered.
func (c *Crew) Each(count int, task func(int)) {
	if min(c.threads, count) <= 1 {
		for i := range count {
			task(i)
		}
		return
	}
	l := &loop{task: task, count: int64(count), done: make(chan struct{})}
	c.latest.Store(l)
	for c.helpers.Load() < int64(min(c.threads, count)-1) {
		c.helpers.Add(1)
		go c.help()
	}
	l.work()
	if !spin(func() bool { return l.ended.Load() == l.count }) {
		<-l.done
	}
	if again := l.rethrow.Load(); again != nil {
		(*again)()
	}
}

// help may leave just as a loop arrives. The caller of Each then does its share.
func (c *Crew) help() {
	defer c.helpers.Add(-1)
	var last *loop
	for spin(func() bool { return c.latest.Load() != last }) {
		last = c.latest.Load()
		last.work()
	}
}

// spin reports whether ready comes true within linger.
func spin(ready func() bool) bool {
	for start := time.Now(); !ready(); {
		if time.Since(start) > linger {
			return false
		}
	}
	return true
}

func (l *loop) work() {
	for i := l.claimed.Add(1); i <= l.count; i = l.claimed.Add(1) {
		l.run(int(i - 1))
	}
}

func (l *loop) run(i int) {
	defer func() {
		if cause := recover(); cause != nil {
			again := func() { panic(cause) }
			l.rethrow.Store(&again)
		}
		if l.ended.Add(1) == l.count {
			close(l.done)
		}
	}()
	l.task(i)
}
