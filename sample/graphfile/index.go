package graphfile

import (
	"hash/maphash"
	"math/bits"
	"math/rand/v2"
	"strings"
)

// index numbers names in the order they are added. It is several times faster than a
// map on a large graph, where the time goes in misses of the cache: a small whole number
// is its own address, and a short name lies in its slot, so either takes one look.
type index struct {
	names  []string
	pages  []*[pageSize]int32 // for each small whole number, 1 + its place in names
	slots  []slot             // for other names, by open addressing
	hashed int                // how many slots are taken
}

const (
	pageSize   = 1 << 10
	mostDirect = 1 << 24
	mostInline = 11 // the bytes of a name that a slot holds
)

type slot struct {
	low   uint64 // a name's first 8 bytes, or the hash of a long name
	high  uint32 // its next 3, below its length
	place int32  // 1 + its place in names, or 0 in a free slot
}

var (
	hashSeed = maphash.MakeSeed()
	hashSalt = rand.Uint64()
)

// smallNumber returns the value of a name that is a whole number below
// mostDirect with no leading zero, and otherwise −1.
func smallNumber(name string) int {
	if name == "" || len(name) > 8 || name[0] == '0' && len(name) > 1 {
		return -1
	}
	number := 0
	for k := range len(name) {
		digit := name[k] - '0'
		if digit > 9 {
			return -1
		}
		number = 10*number + int(digit)
	}
	if number >= mostDirect {
		return -1
	}
	return number
}

// word returns the first 8 bytes of text, the first in the lowest place.
func word(text string) uint64 {
	_ = text[7]
	return uint64(text[0]) | uint64(text[1])<<8 | uint64(text[2])<<16 | uint64(text[3])<<24 |
		uint64(text[4])<<32 | uint64(text[5])<<40 | uint64(text[6])<<48 | uint64(text[7])<<56
}

func slotOf(name string) slot {
	if len(name) > mostInline {
		return slot{low: maphash.String(hashSeed, name), high: (mostInline + 1) << 24}
	}
	s := slot{high: uint32(len(name)) << 24}
	if len(name) >= 8 {
		s.low = word(name)
		s.high |= uint32(word(name[len(name)-8:]) >> 40)
		return s
	}
	for k := range len(name) {
		s.low = s.low<<8 | uint64(name[k])
	}
	return s
}

// home is where the search for a slot starts.
func (x *index) home(s slot) int {
	const golden = 0x9e3779b97f4a7c15
	high, low := bits.Mul64(s.low^hashSalt, golden^uint64(s.high)<<1)
	return int((high ^ low) * golden >> 32 & uint64(len(x.slots)-1))
}

// find returns a name's place, or −1.
func (x *index) find(name string) int {
	number := smallNumber(name)
	if number < 0 {
		return x.findHashed(name)
	}
	return x.findNumber(number)
}

func (x *index) findNumber(number int) int {
	if page := uint(number) / pageSize; page < uint(len(x.pages)) && x.pages[page] != nil {
		return int(x.pages[page][uint(number)%pageSize]) - 1
	}
	return -1
}

func (x *index) findHashed(name string) int {
	if x.hashed == 0 {
		return -1
	}
	want := slotOf(name)
	for at := x.home(want); ; at = (at + 1) & (len(x.slots) - 1) {
		s := x.slots[at]
		if s.place == 0 || s.low == want.low && s.high == want.high && (len(name) <= mostInline || x.names[s.place-1] == name) {
			return int(s.place) - 1
		}
	}
}

// add gives a new name the next place.
func (x *index) add(name string) int {
	x.names = append(roomFor(x.names), name)
	place := int32(len(x.names))
	if number := smallNumber(name); number >= 0 {
		page := number / pageSize
		x.pages = extend(x.pages, page+1)
		if x.pages[page] == nil {
			x.pages[page] = new([pageSize]int32)
		}
		x.pages[page][number%pageSize] = place
		return int(place) - 1
	}
	x.hashed++
	if 3*x.hashed > 2*len(x.slots) {
		old := x.slots
		x.slots = make([]slot, max(16, 2*len(old)))
		for _, s := range old {
			if s.place != 0 {
				x.put(s)
			}
		}
	}
	s := slotOf(name)
	s.place = place
	x.put(s)
	return int(place) - 1
}

func (x *index) put(s slot) {
	at := x.home(s)
	for x.slots[at].place != 0 {
		at = (at + 1) & (len(x.slots) - 1)
	}
	x.slots[at] = s
}

// intern returns a name's place, adding the name if it is new.
func (x *index) intern(name string) int {
	if place := x.find(name); place >= 0 {
		return place
	}
	return x.add(name)
}

func (x *index) has(name string) bool { return x.find(name) >= 0 }

func (x *index) len() int { return len(x.names) }

// distinct returns the different values among some.
func distinct(values []string) *index {
	set := new(index)
	for _, v := range values {
		set.intern(v)
	}
	return set
}

// extend lengthens a slice with zeros to at least n.
func extend[T any](values []T, n int) []T {
	if n <= len(values) {
		return values
	}
	return append(values, make([]T, n-len(values))...)
}

// roomFor doubles a full slice. Append's own growth by a quarter would copy a long one five times over.
func roomFor[T any](values []T) []T {
	if len(values) < cap(values) {
		return values
	}
	return append(make([]T, 0, max(4, 2*len(values))), values...)
}

// isPlainASCII reports whether text has only printable ASCII.
func isPlainASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' })
}
