package budget

import (
	"container/list"
	"context"
	"reflect"
)

// memoKey has the class in it, so that a key's solve never waits for a tally's.
type memoKey struct {
	class class
	kind  reflect.Type
	name  string
}

// memo is a piece of work that is under way or done.
type memo struct {
	key   memoKey
	bytes int64
	done  chan struct{}
	value any           // nil if the work failed
	place *list.Element // in Budget.kept
}

const (
	memoSize = 400 // bytes, beside the value and the name
	keptPart = 8   // memos may take an eighth of the memory
)

// Once does work unless another user has done the same under that name, or is doing it. All get the
// one result, so none may change it. It holds about so many bytes. Of Background work only results that
// hold none are kept. A failure is not shared: if the first user leaves, the next one starts again.
func Once[T any](ctx context.Context, name string, bytes int64, work func() (T, error)) (result T, err error) {
	s := shareOf(ctx)
	if s == nil {
		return work()
	}
	key := memoKey{classOf(ctx), reflect.TypeFor[T](), name}
	for ctx.Err() == nil {
		m, first := s.find(key, bytes)
		if first {
			return fill(s.Budget, m, work)
		}
		select {
		case <-m.done:
			if m.value != nil {
				return m.value.(T), nil
			}
		case <-ctx.Done():
		}
	}
	return result, ctx.Err()
}

func (b *Budget) find(key memoKey, bytes int64) (m *memo, first bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	m, found := b.memos[key]
	switch {
	case !found:
		m = &memo{key: key, bytes: bytes, done: make(chan struct{})}
		b.memos[key] = m
	case m.place != nil:
		b.kept.MoveToFront(m.place)
	}
	return m, !found
}

func fill[T any](b *Budget, m *memo, work func() (T, error)) (T, error) {
	defer b.finish(m) // even after a panic
	result, err := work()
	if err == nil {
		m.value = result
	}
	return result, err
}

func (b *Budget) finish(m *memo) {
	b.mu.Lock()
	defer b.mu.Unlock()
	close(m.done)
	if m.value == nil || m.key.class == background && m.bytes > 0 {
		delete(b.memos, m.key)
		return
	}
	m.bytes += memoSize + int64(len(m.key.name))
	m.place = b.kept.PushFront(m)
	b.keptSize += m.bytes
	b.trim(b.limits.Memory / keptPart)
}

func (b *Budget) trim(size int64) {
	for b.keptSize > size {
		oldest := b.kept.Remove(b.kept.Back()).(*memo)
		b.keptSize -= oldest.bytes
		delete(b.memos, oldest.key)
	}
}

// forget drops every result that is kept.
func (b *Budget) forget() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.trim(0)
}
