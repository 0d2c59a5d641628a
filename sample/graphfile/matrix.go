package graphfile

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
)

// matrix is the layout of an adjacency matrix in a table.
type matrix struct {
	n        int
	titles   int
	header   []string // the columns' names, if any
	rowNames bool
}

// findMatrix reports whether a table holds a matrix rather than an edge list.
func findMatrix(original *table) (m matrix, found bool) {
	const plainlyWide, plainlySquare, enough = widestGuess + 1, 5, 20
	t := *original
	m.titles = t.skipTitles()
	if len(t.ahead) < 2 {
		return m, t.width >= plainlyWide && !slices.ContainsFunc(t.ahead[0].fields, isText)
	}
	top, rows := t.ahead[0], t.ahead
	width := t.filledWidth()
	names := top.fields[:min(width, len(top.fields))]
	firstColumn := column(rows[1:], 0)
	switch {
	case len(top.fields) == t.width-1 && len(top.filled()) == width-1:
		m.header, m.rowNames = names[:width-1], true
	case len(names) < 2:
		return m, false
	case slices.ContainsFunc(names[1:], isText):
		m.header, m.rowNames = names, names[0] == "" || slices.ContainsFunc(firstColumn, isText)
	case areIDs(names[1:]) && (isText(names[0]) && !all(firstColumn, isText) || names[0] == "" && (rows[1].at(1) != "" || ascending(names[1:]))):
		m.header, m.rowNames = names, true
	case counts(names) && (len(rows) == width+1 || !t.whole):
		m.header = names
	default:
		m.rowNames = isText(names[0]) && isText(firstColumn[0]) ||
			t.whole && len(rows) == width-1 && width > plainlySquare && counts(column(rows, 0))
	}
	m.n = width
	if m.rowNames {
		m.n--
	}
	if m.header != nil {
		if len(m.header) < m.n {
			return matrix{}, false
		}
		m.header, rows = m.header[len(m.header)-m.n:], rows[1:]
	}
	cell := func(i, j int) string { return rows[i].at(width - m.n + j) }
	numeric, square := 0, t.whole && len(rows) == m.n
	for i := range min(enough, len(rows)) {
		if !slices.ContainsFunc(rows[i].fields[1:], isText) {
			numeric++
		}
	}
	switch {
	case m.rowNames && m.headsRows(rows):
		return m, true
	case 2*numeric <= min(enough, len(rows)) || m.n < 2:
		return m, false
	case namesPair(m.header) || original.commentedHeader() != nil:
		return m, false
	case m.n >= plainlyWide || square && m.n >= plainlySquare:
		return m, true
	case !square:
		// Too many repeats of 0 and 1 for ids: a matrix that has lost a row, to be refused as one.
		return m, m.n >= plainlySquare && all(rows, func(r row) bool { return distinct(r.fields[1:]).len() <= 2 })
	}
	// A few short rows may be edges, unless they have the marks of a matrix.
	even, symmetric := true, true
	for i := range m.n {
		even = even && cell(i, i) == cell(0, 0)
		for j := range i {
			symmetric = symmetric && cell(i, j) == cell(j, i)
		}
	}
	corner, _ := plainNumber(cell(0, 0))
	return m, even && (symmetric || corner == 0 && m.n > 2) || symmetric && m.n > 3
}

// headsRows reports whether most rows start with the name of a column, each with another.
func (m matrix) headsRows(rows []row) bool {
	columns := distinct(m.header)
	var headed index
	for _, r := range rows {
		if columns.has(r.fields[0]) {
			headed.intern(r.fields[0])
		}
	}
	return headed.len() > 1 && 2*headed.len() > len(rows)
}

// areIDs reports whether some numbers could name nodes: they are whole, and all different.
func areIDs(names []string) bool {
	return distinct(names).len() == len(names) && all(names, func(name string) bool {
		v, ok := plainNumber(name)
		return ok && v == math.Trunc(v)
	})
}

// counts reports whether names are 0, 1, 2… or 1, 2, 3…, as programs number columns.
func counts(names []string) bool {
	first, err := strconv.Atoi(names[0])
	return err == nil && first>>1 == 0 && ascending(names) && names[len(names)-1] == strconv.Itoa(first+len(names)-1)
}

func ascending(names []string) bool {
	previous := -1
	return all(names, func(name string) bool {
		number, err := strconv.Atoi(name)
		rises := err == nil && number > previous
		previous = number
		return rises
	})
}

// start declares the columns, and leaves the rows of numbers ahead. It returns the
// role of the entries, and how many fields stand before them.
func (m matrix) start(b *builder, t *table) (as role, skip int, err error) {
	if m.n < 1 {
		return "", 0, errors.New("this is no table of numbers with rows and columns: an edge list needs --columns")
	}
	b.format = "matrix"
	t.dropTitles(m.titles)
	top := t.ahead[0].line
	if m.header != nil {
		t.takeFirst()
	}
	if err := m.declare(b); err != nil {
		return "", 0, errorAt(top, "%w", err)
	}
	if m.rowNames {
		skip = 1
	}
	b.numbers = t.numberStyle(t.ahead, skip)
	t.lines.reuseBlocks()
	as, err = b.expectCells(true)
	return as, skip, err
}

const notSquare = "a matrix must be square unless you pass --bipartite, and an edge list this wide needs --columns"

func (m matrix) read(b *builder, t *table) error {
	as, skip, err := m.start(b, t)
	if err != nil {
		return err
	}
	// Rows named like the columns may come in any order.
	byName := m.rowNames && m.header != nil && all(t.ahead, func(r row) bool { return b.sources.lookUp(r.fields[0]) >= 0 })
	done, rows := make([]bool, m.n), 0
	err = t.each(func(r row) (err error) {
		i := rows
		rows++
		if i == m.n {
			return errorAt(r.line, "more rows than the %d columns: %s", m.n, notSquare)
		}
		if m.rowNames {
			if i, err = m.nameRow(b.sources, i, r.fields[0], byName); err != nil {
				return errorAt(r.line, "%w", err)
			}
		}
		if done[i] {
			return errorAt(r.line, "a second row for %s", quote(r.fields[0]))
		}
		done[i] = true
		return m.readRow(b, r, i, skip, as)
	})
	if err == nil && rows < m.n {
		return fmt.Errorf("%d columns but only %s: %s", m.n, count(rows, "row"), notSquare)
	}
	return err
}

func (m matrix) readRow(b *builder, r row, i, skip int, as role) error {
	if len(r.fields) < skip+m.n || len(r.filled()) > skip+m.n {
		return errorAt(r.line, "%d entries in a matrix of %d columns", len(r.filled())-skip, m.n)
	}
	for j, text := range r.fields[skip : skip+m.n] {
		if text == "0" {
			continue
		}
		if err := b.cell(i, j, text, as); err != nil {
			return errorAt(r.line, "column %d: %w; an unobserved pair is empty, NA or ?", skip+j+1, err)
		}
	}
	return nil
}

func (m matrix) declare(b *builder) error {
	if m.header == nil {
		return b.targets.declareNumbered(m.n, 0)
	}
	for _, name := range m.header {
		if err := b.targets.declare(name, ""); err != nil {
			return err
		}
	}
	return b.checkNoTotal(m.header[m.n-1])
}

// checkNoTotal refuses the margin of a table, which would be a node linked to all the others.
func (b *builder) checkNoTotal(name string) error {
	if isTotal(name) && b.told.name != "matrix" {
		return fmt.Errorf("%s looks like the table's sums: remove them, or keep it as a node with --format matrix", quote(name))
	}
	return nil
}

// nameRow returns the node of the i-th row, and gives it the row's name if its column has none of its own.
func (m matrix) nameRow(nodes *nodeSet, i int, name string, byName bool) (int, error) {
	if node := nodes.lookUp(name); byName && node >= 0 {
		return node, nil
	}
	isNumbering := func(text string) bool { return text == strconv.Itoa(i) || text == strconv.Itoa(i+1) }
	switch heading := key(nodes.names[i]); {
	case byName:
	// R calls unnamed columns V1, V2…, and respells the names "1" and "a b" as X1 and a.b.
	case m.header == nil, isNumbering(heading), heading == "v"+strconv.Itoa(i+1), heading == key(name), heading == "x"+key(name):
		nodes.setCaption(i, name)
		return i, nil
	case isNumbering(name):
		return i, nil
	}
	return 0, fmt.Errorf("the row %s has no column of that name: the rows and columns of a matrix must be the same nodes, unless you pass --bipartite", quote(name))
}
