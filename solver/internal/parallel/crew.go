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
// On a crowded machine that would take the processor from others, and fewer threads work.
// One goroutine at a time may use a crew, which needs no closing.
type Crew struct {
	threads int
	latest  atomic.Pointer[loop]
	helpers atomic.Int64
}

// NewCrew returns a crew of at most this many threads, where 0 means all cores.
func NewCrew(threads int) *Crew {
	return &Crew{threads: min(cmp.Or(threads, cores()), cores())}
}

// Threads returns how many threads would work on a loop now.
func (c *Crew) Threads() int { return max(1, crowd.allow(c.threads)) }

// cores is the number of threads that can really run at once.
func cores() int { return min(runtime.GOMAXPROCS(0), runtime.NumCPU()) }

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
	seats          atomic.Int64 // for helpers
	done           chan struct{}
	rethrow        atomic.Pointer[func()]
}

// Each runs task(0) … task(count−1). A panic in any of them resurfaces in the
// caller, where it can be recovered.
func (c *Crew) Each(count int, task func(int)) {
	threads := min(c.threads, count)
	if threads > 1 {
		threads = crowd.allow(threads)
	}
	if threads <= 1 {
		for i := range count {
			task(i)
		}
		return
	}
	l := &loop{task: task, count: int64(count), done: make(chan struct{})}
	l.seats.Store(int64(threads - 1))
	c.latest.Store(l)
	for c.helpers.Load() < int64(threads-1) {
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
		if last.seats.Add(-1) < 0 {
			return
		}
		last.work()
	}
}

// spin reports whether ready comes true within linger. A leap of the clock between
// two looks means that the system gave the processor to someone else.
func spin(ready func() bool) bool {
	start := time.Now()
	for waited := time.Duration(0); ; {
		done, now := ready(), time.Since(start)
		if now-waited > leap {
			crowd.notice()
			return done
		}
		if done || now > linger {
			return done
		}
		waited = now
	}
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
