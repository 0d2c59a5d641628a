package parallel

import (
	"sync"
	"sync/atomic"
	"time"
)

const (
	// leap is longer than an interrupt takes, and shorter than another process's turn.
	leap = 500 * time.Microsecond
	// Two leaps within this time are a crowd, where one may be chance.
	together = 40 * time.Millisecond
	// After a rest with no crowd, twice as many threads may try again. Each try that
	// meets the crowd again costs others some time, and so makes the next rest longer.
	shortestRest, longestRest = 150 * time.Millisecond, 5 * time.Second
)

// crowding halves the threads at work whenever the machine proves crowded.
type crowding struct {
	mutex           sync.Mutex
	halvings        atomic.Int64
	lastLeap, since time.Time
	rest            time.Duration
	retried         time.Time
}

var crowd crowding

// notice records that a thread lost its processor.
func (c *crowding) notice() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	now := time.Now()
	switch {
	case now.Sub(c.retried) < together:
		c.rest, c.retried = min(4*c.rest, longestRest), time.Time{}
	case now.Sub(c.lastLeap) > together:
		c.lastLeap = now
		return
	case c.halvings.Load() == 0:
		c.rest = shortestRest
	}
	if cores()>>c.halvings.Load() > 1 {
		c.halvings.Add(1)
	}
	c.lastLeap, c.since = time.Time{}, now
}

// allow returns how many of the threads wanted may work.
func (c *crowding) allow(threads int) int {
	if c.halvings.Load() == 0 {
		return threads
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	calm := min(int64(time.Since(c.since)/c.rest), c.halvings.Load())
	if calm > 0 {
		c.halvings.Add(-calm)
		c.since = time.Now()
		c.retried = c.since
	}
	return min(threads, cores()>>c.halvings.Load())
}
