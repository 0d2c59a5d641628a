package graphfile

import (
	"math"
	"slices"
	"strconv"
)

// findRectangle reports whether a two-mode graph's table has a cell for each row and column,
// rather than a row for each pair. In the matrix that it returns, n counts the columns.
func findRectangle(original *table, told string) (m matrix, found bool) {
	const widestList = 4 // source, target, weight and time
	t := *original
	m.titles = t.skipTitles()
	top, rows, width := t.ahead[0], t.ahead, t.filledWidth()
	short := len(top.fields) == t.width-1
	if told == "yes" || told == "" && len(rows) > 1 && (short || top.at(0) == "" || slices.ContainsFunc(top.fields[1:], isText) ||
		isText(top.at(0)) && !isText(rows[1].at(0)) || width > 2 && counts(top.filled()) || slices.Contains(nodeWords, key(top.at(0))) && isText(top.at(0))) {
		m.header, rows = extend(slices.Clone(top.fields), width), rows[1:]
	}
	if len(rows) == 0 {
		return m, false
	}
	first := column(rows, 0)
	named := slices.ContainsFunc(first, isText)
	m.rowNames = named || m.header != nil &&
		(short || slices.Contains(nodeWords, key(top.at(0))) || isText(top.at(0)) && len(rows) > 2 && ascending(first) && first[0] != "0")
	m.n = width
	if m.rowNames {
		m.n--
	}
	if m.header != nil && m.rowNames && !short {
		m.header = m.header[1:]
	}
	if m.header != nil {
		m.header = m.header[:m.n]
	}
	switch {
	case m.n < 2 || original.konect().kind != "" || namesPair(top.fields) || original.commentedHeader() != nil:
		return m, false
	case slices.ContainsFunc(rows[:min(len(rows), mostTitles)], func(r row) bool { return slices.ContainsFunc(r.fields[1:], isText) }):
		return m, false
	case width <= widestList+1 && slices.ContainsFunc(m.header, func(name string) bool { return len(name) > 1 && isRoleName(name) }):
		return m, false
	case m.rowNames:
		return m, distinct(first).len() == len(first) || width > widestList
	}
	// No ids are fractions, and none are all 0 or 1.
	unlikeIDs := func(r row) bool {
		return slices.ContainsFunc(r.fields[:min(2, len(r.fields))], func(text string) bool {
			v, _ := plainNumber(text)
			return v < 0 || v != math.Trunc(v)
		})
	}
	binary := all(rows, func(r row) bool { return all(r.fields, func(text string) bool { return text == "0" || text == "1" }) })
	return m, width > widestList || width > 2 && binary || slices.ContainsFunc(rows, unlikeIDs)
}

// readRectangle reads a table whose rows and columns are different things.
func (m matrix) readRectangle(b *builder, t *table) error {
	as, skip, err := m.start(b, t)
	if err != nil {
		return err
	}
	return t.each(func(r row) error {
		name := strconv.Itoa(b.sources.len())
		if m.rowNames {
			name = r.fields[0]
		}
		if err := b.checkNoTotal(name); err != nil {
			return errorAt(r.line, "%w", err)
		}
		if err := b.sources.declare(name, ""); err != nil {
			return errorAt(r.line, "%w", err)
		}
		return m.readRow(b, r, b.sources.len()-1, skip, as)
	})
}
