package graphfile

import (
	"math/bits"
	"strconv"
)

// numberedRows reads in bulk the rows that nearly all large edge lists have: bare fields,
// with whole numbers for nodes. It leaves any other row to be read with more care.
// Nodes are looked up a batch at a time, so that their misses of the cache overlap.
type numberedRows struct {
	*builder
	table  *table
	layout layout
	fields []string // of the row in hand, but for its nodes
	batch  [256]numberedRow
}

type numberedRow struct {
	i, j     int32 // as the file numbers them, and then as the builder does
	snapshot int32
	value    float64
}

// read takes rows from the block of text in hand, until it ends or one is unusual.
func (n *numberedRows) read() error {
	for l := n.table.lines; ; {
		rows, text := n.batch[:0], l.text
		for len(rows) < len(n.batch) {
			length := n.parse(text, &n.batch[len(rows)])
			if length == 0 {
				break
			}
			rows, text = rows[:len(rows)+1], text[length:]
		}
		l.text = text
		l.count += len(rows)
		if err := n.addAll(rows); err != nil || len(rows) < len(n.batch) {
			return err
		}
	}
}

// parse reads the first line of text, and returns its length with its LF, or 0 if it is unusual.
func (n *numberedRows) parse(text string, r *numberedRow) (length int) {
	if text == "" || !isDigit(text[0]) {
		return 0
	}
	s, last, at := byte(n.table.separator), len(n.fields)-1, 0
	for c := range n.fields {
		if at+8 > len(text) {
			return 0
		}
		end := at
		switch c {
		case n.layout.source:
			r.i, end = leadingNumber(text, at)
		case n.layout.target:
			r.j, end = leadingNumber(text, at)
		default:
			for !wrapping[text[end]] && text[end] != s {
				end++
			}
			n.fields[c] = text[at:end]
		}
		if end == at || c < last && text[end] != s || c == last && text[end] != '\n' {
			return 0
		}
		at = end + 1
	}
	if r.i == r.j && !n.twoModes() {
		return 0
	}
	r.value, r.snapshot = 1, 0
	if n.layout.value >= 0 {
		var err error
		if r.value, err = n.value(n.fields[n.layout.value]); err != nil {
			return 0
		}
	}
	if n.layout.times != nil {
		snapshot, within, _ := n.clock.snapshot(n.layout.time(row{fields: n.fields}))
		if !within {
			return 0
		}
		r.snapshot = int32(snapshot)
	}
	return at
}

// leadingNumber reads up to seven digits at once, and returns where they end: at their start, if they have a leading zero.
func leadingNumber(text string, at int) (number int32, end int) {
	const ones = 0x0101010101010101
	x := word(text[at:]) ^ ones*'0'
	digits := bits.TrailingZeros64((x+ones*(0x80-10)|x)&(ones*0x80)|1<<63) / 8
	if x&0xff == 0 && digits > 1 {
		return 0, at
	}
	// Neighbours are joined three times over: into twos, fours and the eight.
	x <<= (64 - 8*digits) & 63
	x = (x * (10<<8 + 1) >> 8) & 0x00ff00ff00ff00ff
	x = (x * (100<<16 + 1) >> 16) & 0x0000ffff0000ffff
	return int32(x * (10000<<32 + 1) >> 32), at + digits
}

func (n *numberedRows) addAll(rows []numberedRow) (err error) {
	for k := range rows {
		r := &rows[k]
		i, j := n.sources.findNumber(int(r.i)), n.targets.findNumber(int(r.j))
		if i < 0 {
			if i, err = n.sources.node(strconv.Itoa(int(r.i))); err != nil {
				return err
			}
		}
		if j < 0 {
			if j, err = n.targets.node(strconv.Itoa(int(r.j))); err != nil {
				return err
			}
		}
		r.i, r.j = int32(i), int32(j)
	}
	for _, r := range rows {
		n.link(int(r.i), int(r.j), int(r.snapshot), r.value)
	}
	return nil
}
