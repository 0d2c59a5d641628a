// Package budget shares one machine's processors and memory among many users.
//
// A user's share travels in a context, so every trial that is run with that context keeps
// to it, whoever starts it. With any other context, each function here just does the work.
package budget

import (
	"container/list"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/planted-explorer/planted/model/words"
)

// Limits bound a Budget. All must be positive.
type Limits struct {
	Processors int           // pieces of work that run at once
	Memory     int64         // bytes, for everyone together
	Nodes      int           // of a graph whose weights are dense
	Work       time.Duration // of one processor, for a graph or a command
}

// Need is what a piece of work is expected to take.
type Need struct {
	DenseNodes int
	Time       time.Duration
	Bytes      int64
}

// ErrRefused marks work that is past a limit.
var ErrRefused = errors.New("too much for this server")

// Budget is what the users share.
type Budget struct {
	limits Limits

	mu       sync.Mutex
	running  int
	waiting  []*turn
	clock    [classes]time.Duration // the use of the share that was served last
	reserved int64
	freed    chan struct{} // closed, and replaced, when memory is given back
	memos    map[memoKey]*memo
	kept     list.List // of finished memos, the latest first
	keptSize int64
}

// New returns a Budget of which nothing is spent.
func New(limits Limits) *Budget {
	return &Budget{limits: limits, freed: make(chan struct{}), memos: map[memoKey]*memo{}}
}

// class ranks work. A later class runs only when no earlier one is waiting.
type class int

const (
	foreground class = iota
	background
	classes
)

// share is one user's account.
type share struct {
	*Budget
	once  bool                   // Limits.Work bounds the sum of its work
	used  [classes]time.Duration // for ranking: it jumps forward after a rest, so that no credit builds up
	spent time.Duration
}

type (
	shareKey struct{}
	classKey struct{}
)

// Join returns a context for a user who stays. Limits.Work bounds each piece of their work.
func (b *Budget) Join(ctx context.Context) context.Context {
	return context.WithValue(ctx, shareKey{}, &share{Budget: b})
}

// JoinOnce returns a context for one command. Limits.Work bounds all of its work together.
func (b *Budget) JoinOnce(ctx context.Context) context.Context {
	return context.WithValue(ctx, shareKey{}, &share{Budget: b, once: true})
}

// Background marks work, such as a tally, that gives way to whatever a key has asked for.
func Background(ctx context.Context) context.Context {
	return context.WithValue(ctx, classKey{}, background)
}

// Shared reports whether ctx has a share. Its work must then keep to one thread.
func Shared(ctx context.Context) bool { return shareOf(ctx) != nil }

func shareOf(ctx context.Context) *share {
	s, _ := ctx.Value(shareKey{}).(*share)
	return s
}

func classOf(ctx context.Context) class {
	c, _ := ctx.Value(classKey{}).(class)
	return c
}

// Admit returns an ErrRefused if a need is past the limits, however idle the machine may be.
func Admit(ctx context.Context, need Need) error {
	s := shareOf(ctx)
	if s == nil {
		return nil
	}
	const largestPart = 4 // one graph may take a quarter of the memory
	switch l := s.limits; {
	case need.DenseNodes > l.Nodes:
		return refuse("it takes up to %s nodes, unless the graph and the method are sparse", words.Whole(l.Nodes))
	case need.Time > l.Work:
		return refuse("this would take about %s, and the limit is %s", words.Duration(need.Time), words.Duration(l.Work))
	case need.Bytes > l.Memory/largestPart:
		return refuse("this needs about %s, and the limit is %s", words.Memory(need.Bytes), words.Memory(l.Memory/largestPart))
	}
	return nil
}

func refuse(format string, values ...any) error {
	return fmt.Errorf("%w: %s", ErrRefused, fmt.Sprintf(format, values...))
}

// Load returns how many pieces of work are running, and how many wait for a processor.
func (b *Budget) Load() (running, waiting int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.running, len(b.waiting)
}
