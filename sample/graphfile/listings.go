package graphfile

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/planted-explorer/planted/sample"
	"github.com/planted-explorer/planted/sample/memory"
)

// place is a pair and a snapshot in one number, whose order is that of a Network's links.
type place uint64

const nodeBits, snapshotBits = 24, 14

func placeOf(i, j, snapshot int) place { return place((i<<nodeBits|j)<<snapshotBits | snapshot) }

func (p place) i() int        { return int(p >> (nodeBits + snapshotBits)) }
func (p place) j() int        { return int(p >> snapshotBits & (1<<nodeBits - 1)) }
func (p place) snapshot() int { return int(p & (1<<snapshotBits - 1)) }
func (p place) pair() place   { return p >> snapshotBits }

// listings holds what a file lists, column by column, so that an unweighted edge takes 8 bytes.
type listings struct {
	places  []place
	values  []float64 // nil while all are 1
	repeats []uint16  // nil while all are 0
	// sampled has one in every 2^sampleBits different listings, chosen by a hash, to estimate their number.
	sampled map[uint64]struct{}
	short   error // set once memory has no room for more
}

const sampleBits = 10

func (l *listings) len() int { return len(l.places) }

func (l *listings) add(p place, value float64) {
	if len(l.places) == cap(l.places) && !l.makeRoom() {
		return
	}
	if l.values == nil && value != 1 {
		l.values = make([]float64, len(l.places), cap(l.places))
		for k := range l.values {
			l.values[k] = 1
		}
	}
	l.places = append(l.places, p)
	if l.values != nil {
		l.values = append(l.values, value)
	}
	if l.repeats != nil {
		l.repeats = append(l.repeats, 0)
	}
	const odd = 0x9e3779b97f4a7c15
	if hash := (uint64(p)*odd>>7 ^ math.Float64bits(value)) * odd; hash>>(64-sampleBits) == 0 {
		l.sampled[hash] = struct{}{}
	}
}

// makeRoom merges the listings if most are repeats, which keeps the memory to that
// of the different ones. Otherwise it doubles the room, if memory allows.
func (l *listings) makeRoom() bool {
	const worthMerging = 1 << 20
	if l.short != nil {
		return false
	}
	if l.len() >= max(worthMerging, 4*len(l.sampled)<<sampleBits) {
		l.merge()
		if 2*l.len() < cap(l.places) {
			return l.short == nil
		}
	}
	return l.reserve(max(16, 2*cap(l.places)))
}

// reserve makes room for n listings in all, and reports whether memory had it.
func (l *listings) reserve(n int) bool {
	if !l.fits(n, 18) { // values and repeats may yet be needed
		return false
	}
	if l.sampled == nil {
		l.sampled = map[uint64]struct{}{}
	}
	l.places = append(make([]place, 0, n), l.places...)
	if l.values != nil {
		l.values = append(make([]float64, 0, n), l.values...)
	}
	if l.repeats != nil {
		l.repeats = append(make([]uint16, 0, n), l.repeats...)
	}
	return true
}

func (l *listings) fits(n, bytesEach int) bool {
	if l.short == nil {
		l.short = checkMemory(int64(n) * int64(bytesEach))
	}
	return l.short == nil
}

// checkMemory is memory.Check, without the cost of its collection when there is plenty.
func checkMemory(bytes int64) error {
	const slight, large = 1 << 20, 64 << 20
	if bytes < slight || bytes < large && 4*bytes < memory.Available() {
		return nil
	}
	return memory.Check(bytes)
}

// expect makes room for about n listings if memory is plentiful, which spares copying them as they grow.
func (l *listings) expect(n int) {
	const least, most = 1 << 16, 1 << 24
	n = min(n, most)
	if n > least && 100*int64(n) < memory.Available() {
		l.reserve(n)
	}
}

func (l *listings) value(k int) float64 {
	if l.values == nil {
		return 1
	}
	return l.values[k]
}

func (l *listings) link(k int) sample.Link {
	p := l.places[k]
	link := sample.Link{I: uint32(p.i()), J: uint32(p.j()), Snapshot: uint16(p.snapshot()), Value: l.value(k)}
	if l.repeats != nil {
		link.Repeats = l.repeats[k]
	}
	return link
}

func (l *listings) setRepeats(k int, repeats uint16) {
	if l.repeats == nil && repeats > 0 {
		l.repeats = make([]uint16, len(l.places), cap(l.places))
	}
	if l.repeats != nil {
		l.repeats[k] = repeats
	}
}

// sort orders the listings by place: a radix sort, over the bits in which places differ.
func (l *listings) sort() {
	const digitBits = 11
	if slices.IsSorted(l.places) || !l.fits(l.len(), 8+min(8, len(l.values))+min(2, len(l.repeats))) {
		return
	}
	var varying place
	for _, p := range l.places {
		varying |= p ^ l.places[0]
	}
	var places []place
	var values []float64
	var repeats []uint16
	for varying != 0 {
		shift := uint(bits.TrailingZeros64(uint64(varying))) % 64
		varying &^= (1<<digitBits - 1) << shift
		var starts [1 << digitBits]uint32
		for _, p := range l.places {
			starts[p>>shift%(1<<digitBits)]++
		}
		total := uint32(0)
		for digit, count := range starts {
			starts[digit] = total
			total += count
		}
		l.values, values = scatter(values, l.values, l.places, starts, shift), l.values
		l.repeats, repeats = scatter(repeats, l.repeats, l.places, starts, shift), l.repeats
		l.places, places = scatter(places, l.places, l.places, starts, shift), l.places
	}
}

// scatter copies a column into spare, in the order of one digit of the places.
func scatter[T any](spare, column []T, places []place, next [1 << 11]uint32, shift uint) []T {
	if column == nil {
		return nil
	}
	if spare == nil {
		spare = make([]T, len(column), cap(column))
	}
	for k, v := range column {
		at := &next[places[k]>>(shift%64)%place(len(next))]
		spare[*at] = v
		*at++
	}
	return spare
}

// merge sorts the listings by place and value, and joins those that are alike.
func (l *listings) merge() {
	l.sort()
	if l.short != nil {
		return
	}
	kept := 0
	var run []sample.Link
	for k := 0; k < l.len(); {
		from := k
		for k < l.len() && (k+1 == l.len() || l.places[k+1] != l.places[k]) {
			k++
		}
		kept += l.move(kept, from, k)
		if k == l.len() {
			break
		}
		p := l.places[k]
		for run = run[:0]; k < l.len() && l.places[k] == p; k++ {
			run = joinLast(run, l.link(k))
		}
		slices.SortFunc(run, func(a, b sample.Link) int { return cmp.Compare(a.Value, b.Value) })
		joined := run[:0]
		for _, link := range run {
			joined = joinLast(joined, link)
		}
		for _, link := range joined {
			l.put(kept, p, link)
			kept++
		}
	}
	l.places = l.places[:kept]
	l.values = l.values[:min(kept, len(l.values))]
	l.repeats = l.repeats[:min(kept, len(l.repeats))]
}

// move copies the listings from start to end to an earlier position, and returns their number.
func (l *listings) move(to, start, end int) int {
	if to == start {
		return end - start
	}
	if l.values != nil {
		copy(l.values[to:], l.values[start:end])
	}
	if l.repeats != nil {
		copy(l.repeats[to:], l.repeats[start:end])
	}
	return copy(l.places[to:], l.places[start:end])
}

func (l *listings) put(k int, p place, link sample.Link) {
	l.places[k] = p
	l.setRepeats(k, link.Repeats)
	if l.values != nil {
		l.values[k] = link.Value
	}
}

// joinLast adds a link to others of its place, as repeats of the last if it is alike and has room.
func joinLast(links []sample.Link, link sample.Link) []sample.Link {
	last := len(links) - 1
	if last < 0 || cmp.Compare(links[last].Value, link.Value) != 0 || int(links[last].Repeats)+int(link.Repeats) >= math.MaxUint16 {
		return append(links, link)
	}
	links[last].Repeats += link.Repeats + 1
	return links
}
