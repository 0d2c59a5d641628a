package graphfile

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/planted-explorer/planted/sample"
)

// readEdges reads a table with a pair in each row.
func readEdges(b *builder, t *table) error {
	konect := t.konect()
	if err := konect.check(b.options); err != nil {
		return err
	}
	header := t.takeHeader(b.options.Header, namesIn(b.options.Columns))
	if len(t.ahead) == 0 {
		return errors.New("no pairs of nodes below the header")
	}
	b.format = "edge list"
	if header == nil && t.width == 3 && isDictionary(t.ahead[0].at(2)) {
		return readDictionaries(b, t)
	}
	written := header
	if t.hasRowNumbers(header) {
		header = append([]string{""}, header...)
	}
	r, err := b.rolesOf(t, header)
	if err != nil {
		return err
	}
	top := t.ahead[0]
	if header == nil && b.options.Header == "" && len(t.ahead) > 5 && t.mayBeHeader(r) {
		b.note("line %d (%s) was read as a pair, so pass --header yes if it is a header", top.line, some(top.fields))
	}
	width := max(len(r), len(header))
	if b.options.Columns != nil {
		width = max(width, t.width)
	}
	l := b.useRoles(r, header)
	if l.times != nil {
		b.format = "contact list"
	}
	// A later row may show the order of day and month, or which mark is the decimal one.
	open := func(r row) bool {
		return strings.Contains(r.at(l.value), ",") || !isNumber(l.time(r)) && l.times != nil
	}
	if t.separator == ';' && l.value >= 0 || slices.ContainsFunc(t.ahead, open) {
		t.lookFurther(longLook - glance)
	}
	var times []string
	for k := 0; l.times != nil && k < len(t.ahead); k++ {
		times = append(times, l.time(t.ahead[k]))
	}
	b.numbers.semicolon = t.separator == ';'
	if err := b.expect(l.kind, column(t.ahead, l.value), times, l.timeName); err != nil {
		return err
	}

	if !t.whole && l.needed <= t.width && t.width <= width {
		t.bulk = b.newBulkRows(t, l, written).read
	}
	b.listings.expect(t.rowsIn(b.size))
	t.lines.reuseBlocks()
	err = t.each(func(r row) error {
		if len(written) > 0 && r.fields[0] == written[0] && slices.Equal(r.fields, written) {
			t.skipped.headers++ // where files were joined
			return nil
		}
		if len(r.fields) < l.needed || len(r.fields) > width || r.fields[l.source] == "" || r.fields[l.target] == "" {
			if isTotal(r.fields[0]) && (r.at(l.source) == "" || r.at(l.target) == "") {
				t.skipped.totals++
				return nil
			}
			if err := checkWidth(r, l.needed, width); err != nil {
				return err
			}
		}
		one := listing{source: r.fields[l.source], target: r.fields[l.target], value: r.at(l.value)}
		if l.times != nil {
			one.time = l.time(r)
		}
		if err := b.add(&one); err != nil {
			return errorAt(r.line, "%w", err)
		}
		return nil
	})
	if err != nil {
		return err
	}
	if header == nil && b.options.Header == "" && b.givesSizes(top) {
		return errorAt(top.line, "%s may be a pair, or the numbers of nodes and edges: pass --header yes to skip it, or --header no to keep it", some(top.fields))
	}
	return konect.addNodes(b)
}

// givesSizes reports whether a first row, already read as a pair, counts the nodes and the rows below it.
func (b *builder) givesSizes(top row) bool {
	const tooFewToTell = 5
	nodes, edges := smallNumber(top.at(0)), smallNumber(top.at(1))
	return len(top.fields) == 2 && edges > tooFewToTell && edges == b.listings.len()+b.SelfLoops-1 &&
		all(b.sources.names, func(id string) bool { return id == top.fields[1] || 0 <= smallNumber(id) && smallNumber(id) <= nodes })
}

// layout says where a row holds each part of a listing.
type layout struct {
	source, target, value int
	times                 []int // the parts of a date, the largest first
	timeName              string
	kind                  sample.Values
	needed                int // fields
}

// useRoles settles between a weight and a label, and words the roles for the summary.
func (b *builder) useRoles(r roles, header []string) layout {
	if r.of(weight) >= 0 && r.of(label) >= 0 {
		if b.options.PreferWeight {
			r[r.of(label)] = ignored
		} else {
			r[r.of(weight)] = ignored
		}
	}
	l := layout{source: r.of(source), target: r.of(target), value: max(r.of(weight), r.of(label))}
	switch {
	case r.of(label) >= 0:
		l.kind = sample.Labelled
	case r.of(weight) >= 0:
		l.kind = sample.Weighted
	}
	names := row{fields: header}
	for c, one := range r {
		if one != ignored {
			l.needed = c + 1
		}
		if one == moment {
			l.times = append(l.times, c)
			l.timeName = names.at(c)
		}
	}
	rank := func(c int) int { return slices.Index(dateParts, key(names.at(c))) }
	if all(l.times, func(c int) bool { return rank(c) >= 0 }) {
		slices.SortFunc(l.times, func(a, b int) int { return rank(a) - rank(b) })
	}
	b.columns, b.valueName = describe(r, header), strings.Clone(names.at(l.value))
	return l
}

// time returns a row's time, joined from its parts: 2024-3-1, or 2024-03-01 14:30.
func (l *layout) time(r row) string {
	if l.times == nil {
		return ""
	}
	text := r.at(l.times[0])
	for _, c := range l.times[1:] {
		if part := r.at(c); strings.Contains(part, ":") || strings.Contains(text, ":") {
			text += " " + part
		} else {
			text += "-" + part
		}
	}
	return text
}

// mayBeHeader reports whether the first row, taken for a pair, is unlike the others.
func (t *table) mayBeHeader(r roles) bool {
	top := t.ahead[0]
	return len(top.fields) > 2 && top.fields[0] == "0" && t.separator != blanks && isNumbering(top.fields) ||
		isText(top.at(r.of(source))) && !recurs(top, t.ahead[1:], r.of(source), r.of(target))
}

// checkWidth refuses a row that is too short, or has fields to spare before a comment.
func checkWidth(r row, least, most int) error {
	switch filled := r.filled(); {
	case len(r.fields) < least:
		return errorAt(r.line, "%s (%s) where %d are needed", count(len(r.fields), "field"), some(r.fields), least)
	case len(filled) > most && !isComment(filled[most]):
		return errorAt(r.line, "%s (%s) where %d are expected: put quotes round a name or number that holds the separator",
			count(len(filled), "field"), some(filled), most)
	}
	return nil
}

// hasRowNumbers reports whether the rows start with a number that the header
// has no name for, as R's write.table makes them.
func (t *table) hasRowNumbers(header []string) bool {
	previous := -1
	return header != nil && all(t.ahead, func(r row) bool {
		number, err := strconv.Atoi(r.fields[0])
		rising := err == nil && number > previous
		previous = number
		return rising && len(r.filled()) == len(header)+1
	}) && (t.separator == blanks || t.separator == '\t' || t.ahead[0].fields[0] == "1" && previous == len(t.ahead))
}

func (b *builder) rolesOf(t *table, header []string) (r roles, err error) {
	if b.options.Columns != nil {
		return toldRoles(b.options.Columns, header, max(t.width, len(header)))
	}
	width := 0
	for _, row := range t.ahead {
		if len(row.fields) == t.width {
			width = max(width, len(row.filled()))
		}
	}
	if !b.options.Bipartite && b.told.name != "edges" && !namesPair(header) && describesRows(header, t.ahead, width) {
		return nil, errorAt(t.ahead[0].line, "each row has a name of its own and then numbers, which is no list of pairs: "+
			"pass --bipartite to cluster such a table's rows and columns, or give each column's role with --columns")
	}
	switch {
	case header != nil && !isNumbering(header):
		return namedRoles(header, t.ahead)
	case width > 2 && b.options.Bipartite && !slices.ContainsFunc(t.ahead[0].fields, isText):
		return nil, errorAt(t.ahead[0].line, "%d columns of numbers may be a list or a table: give a list's roles, as in --columns %s, or pass --format matrix",
			width, suggest(t.ahead, width, 0))
	case header != nil && header[0] == "":
		return guessRoles(t.ahead, width, 1)
	}
	return guessRoles(t.ahead, width, 0)
}

// describesRows reports whether a table gives numbers for each of some named things, as
// one of sites by species does. Its counts must not be taken for the names of nodes.
func describesRows(header []string, rows []row, width int) bool {
	for c := range header {
		if twinStem(header[c], row{fields: header}.at(c+1)) != "" && width < 4 {
			return false
		}
	}
	numeric := all(rows, func(r row) bool { return isText(r.fields[0]) && !slices.ContainsFunc(r.fields[1:], isText) })
	return numeric && width > 1 && len(rows) > 2 && distinct(column(rows, 0)).len() == len(rows) && !areDates(column(rows, 0))
}

// describe words the columns' roles, with the header's names where they differ.
func describe(r roles, header []string) string {
	var used, unused []string
	for c := range max(len(r), len(header)) {
		name, one := row{fields: header}.at(c), ignored
		if c < len(r) {
			one = r[c]
		}
		switch {
		case one == ignored && name != "":
			unused = append(unused, name)
		case one == ignored && header != nil:
		case name == "" || key(name) == string(one):
			used = append(used, string(one))
		default:
			used = append(used, fmt.Sprint(quote(name), " as ", one))
		}
	}
	text := strings.Join(used, ", ")
	if unused != nil {
		text += "; not " + some(unused)
	}
	return text
}
