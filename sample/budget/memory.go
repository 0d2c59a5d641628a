package budget

import (
	"context"
	"runtime"
	"runtime/metrics"

	"github.com/planted-explorer/planted/model/words"
)

// slight is a need that is never held up, so that large graphs cannot shut out small ones.
const slight = 4 << 20

// reserve sets memory aside until release is called. It waits for other work to end if that may help.
func (b *Budget) reserve(ctx context.Context, bytes int64) (release func(), err error) {
	if bytes <= slight {
		return func() {}, nil
	}
	limit := b.limits.Memory * 3 / 4 // the collector needs the rest
	if classOf(ctx) == background {
		limit = b.limits.Memory / 2
	}
	for swept := false; ; {
		b.mu.Lock()
		fits := liveHeap()+b.reserved+bytes <= limit
		busy, freed := b.reserved > 0, b.freed
		if fits {
			b.reserved += bytes
		}
		b.mu.Unlock()
		switch {
		case fits:
			return func() { b.giveBack(bytes) }, nil
		case busy:
			select {
			case <-freed:
			case <-ctx.Done():
				return nil, ctx.Err()
			}
		case swept:
			return nil, refuse("this needs about %s, and the other graphs leave too little; try a smaller one", words.Memory(bytes))
		default:
			b.forget()
			runtime.GC()
			swept = true
		}
	}
}

func (b *Budget) giveBack(bytes int64) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.reserved -= bytes
	close(b.freed)
	b.freed = make(chan struct{})
}

// liveHeap is what the last collection found in use. It counts the graphs that are on users' screens.
func liveHeap() int64 {
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}
