package graphfile

import (
	"math/bits"
	"slices"
	"strconv"
	"strings"
)

// bulkRows reads the plain rows that make up nearly all of a large edge list, and leaves
// any other to be read with more care. Nodes are looked up a batch at a time, so that
// their misses of the cache overlap.
type bulkRows struct {
	*builder
	table    *table
	layout   layout
	header   []string
	numbered bool     // the nodes are small whole numbers, which are read with no detour through text
	fields   []string // of the row in hand
	batch    [256]bulkRow
	fetched  int32 // keeps the compiler from dropping the reads that warm the cache
}

type bulkRow struct {
	source, target string
	i, j           int32 // as the file numbers them, and then as the builder does
	snapshot       int32
	value          float64
}

func (b *builder) newBulkRows(t *table, l layout, header []string) *bulkRows {
	numbered := all(t.ahead, func(r row) bool { return smallNumber(r.at(l.source)) >= 0 && smallNumber(r.at(l.target)) >= 0 })
	// The raw text shows whether the numbers are bare, or quoted or padded.
	n := &bulkRows{builder: b, table: t, layout: l, header: header, fields: make([]string, t.width)}
	_, rest, _ := strings.Cut(t.lines.text, "\n")
	n.numbered = numbered && (len(rest) < 100 || n.splitNumbered(rest, new(bulkRow)) > 0)
	return n
}

// read takes rows from the block of text in hand, until it ends or one is unusual.
func (n *bulkRows) read() error {
	split, find := n.splitNamed, n.findNamed
	if n.numbered {
		split, find = n.splitNumbered, n.findNumbered
	}
	for l := n.table.lines; ; {
		rows, text := n.batch[:0], l.text
		for len(rows) < len(n.batch) && text != "" {
			r := &n.batch[len(rows)]
			length := split(text, r)
			if length == 0 || !n.readValues(r) {
				break
			}
			rows, text = rows[:len(rows)+1], text[length:]
		}
		l.text = text
		l.count += len(rows)
		if err := find(rows); err != nil {
			return err
		}
		for k := range rows {
			r := &rows[k]
			n.link(int(r.i), int(r.j), int(r.snapshot), r.value)
		}
		if len(rows) < len(n.batch) {
			return nil
		}
	}
}

// splitNamed splits the first line of text, and returns its length with its LF, or 0 if it is unusual.
func (n *bulkRows) splitNamed(text string, r *bulkRow) (length int) {
	fields, length := n.table.separator.splitPlain(n.fields[:0], text)
	if length == 0 || len(fields) != len(n.fields) || notable[text[0]] || isRule(fields[0]) && all(fields, isRule) ||
		n.header != nil && fields[0] == n.header[0] && slices.Equal(fields, n.header) {
		return 0
	}
	r.source, r.target = fields[n.layout.source], fields[n.layout.target]
	if r.source == "" || r.target == "" || r.source == r.target {
		return 0
	}
	return length
}

// splitNumbered is splitNamed for bare fields, with numbers for nodes.
func (n *bulkRows) splitNumbered(text string, r *bulkRow) (length int) {
	if !isDigit(text[0]) {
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
	if r.i == r.j {
		return 0
	}
	return at
}

// readValues reads the value and the time of the row in hand, and reports whether it could.
func (n *bulkRows) readValues(r *bulkRow) bool {
	r.value, r.snapshot = 1, 0
	if n.layout.value >= 0 {
		var err error
		if r.value, err = n.value(n.fields[n.layout.value]); err != nil {
			return false
		}
	}
	if n.layout.times == nil {
		return true
	}
	snapshot, within, _ := n.clock.snapshot(n.layout.time(row{fields: n.fields}))
	r.snapshot = int32(snapshot)
	return within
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

func (n *bulkRows) findNamed(rows []bulkRow) error {
	if len(n.sources.slots) > 1<<14 && len(n.targets.slots) > 0 {
		for k := range rows {
			r := &rows[k]
			r.i, r.j = int32(n.sources.home(slotOf(r.source))), int32(n.targets.home(slotOf(r.target)))
		}
		for k := range rows {
			n.fetched += n.sources.slots[rows[k].i].place + n.targets.slots[rows[k].j].place
		}
	}
	for k := range rows {
		r := &rows[k]
		i, err := n.sources.node(r.source)
		if err != nil {
			return err
		}
		j, err := n.targets.node(r.target)
		if err != nil {
			return err
		}
		r.i, r.j = int32(i), int32(j)
	}
	return nil
}

func (n *bulkRows) findNumbered(rows []bulkRow) (err error) {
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
	return nil
}
