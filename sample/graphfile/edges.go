package graphfile

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/planted-explorer/planted/sample"
)

// readEdges reads a table with a pair in each row.
func readEdges(b *builder, t *table) error {
	if kind, _ := t.konect(); kind == "bip" {
		return errorAt(1, "a bipartite graph, whose two columns number different things: cluster its projection onto one of them")
	}
	first := t.ahead[0]
	header, titles := t.takeHeader(b.options.Header)
	if len(t.ahead) == 0 {
		return errors.New("no pairs of nodes below the header")
	}
	written := header
	if t.hasRowNumbers(header) {
		header = append([]string{""}, header...)
	}
	r, err := b.rolesOf(t, header)
	if err != nil {
		return err
	}
	b.format, b.columns = "edge list", describe(r, header)
	b.noteTitles(titles, first)
	if top := t.ahead[0]; header == nil && b.options.Header == "" && len(t.ahead) > 20 && t.mayBeHeader(r) {
		b.note("line %d (%s) was read as a pair, so pass --header yes if it is a header", top.line, some(top.fields))
	}

	width := max(len(r), len(header))
	if b.options.Columns != nil {
		width = max(width, t.width)
	}
	if r.of(details) >= 0 {
		return readDictionaries(b, t)
	}
	kind, valueAt := sample.Unweighted, max(r.of(weight), r.of(label))
	switch {
	case r.of(label) >= 0:
		kind = sample.Labelled
	case r.of(weight) >= 0:
		kind = sample.Weighted
	}
	from, to, timeAt := r.of(source), r.of(target), r.of(moment)
	var times []string
	if timeAt >= 0 {
		b.format, times = "contact list", column(t.ahead, timeAt)
	}
	b.numbers.semicolon = t.separator == ';'
	if err := b.expect(kind, column(t.ahead, valueAt), times); err != nil {
		return err
	}

	needed, headers := 1+max(from, to, valueAt, timeAt), 0
	err = t.each(func(row row) error {
		if slices.Equal(row.fields, written) {
			headers++ // where files were joined
			return nil
		}
		if err := checkWidth(row, needed, width); err != nil {
			return err
		}
		if err := b.add(listing{row.fields[from], row.fields[to], row.at(valueAt), row.at(timeAt)}); err != nil {
			return errorAt(row.line, "%w", err)
		}
		return nil
	})
	if headers > 0 {
		b.note("skipped %s", count(headers, "repeated header"))
	}
	if t.commented > 0 {
		b.note("skipped %s starting with #", count(t.commented, "row"))
	}
	return err
}

// mayBeHeader reports whether the first row, taken for a pair, is unlike the others.
func (t *table) mayBeHeader(r roles) bool {
	top := t.ahead[0]
	return len(top.fields) > 2 && top.fields[0] == "0" && t.separator != blanks && isNumbering(top.fields) ||
		isText(top.at(r.of(source))) && !recurs(top, t.ahead[1:], r.of(source), r.of(target))
}

func (b *builder) noteTitles(titles int, first row) {
	if titles > 0 {
		b.note("skipped %s, from %s", count(titles, "title line"), quote(strings.Join(first.filled(), " ")))
	}
}

// checkWidth refuses a row that is too short, or has fields to spare before a comment.
func checkWidth(r row, least, most int) error {
	switch filled := r.filled(); {
	case len(r.fields) < least:
		return errorAt(r.line, "%s (%s) where %d are needed", count(len(r.fields), "field"), some(r.fields), least)
	case len(filled) > most && !isComment(filled[most]):
		return errorAt(r.line, "%s (%s) where %d are expected: put quotes round a name or number that holds the separator", count(len(filled), "field"), some(filled), most)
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
	width := 0
	for _, row := range t.ahead {
		if len(row.fields) == t.width {
			width = max(width, len(row.filled()))
		}
	}
	switch {
	case b.options.Columns != nil:
		if r, err = parseRoles(b.options.Columns); err == nil && len(r) > max(t.width, len(header)) {
			err = fmt.Errorf("--columns gives %d roles, but the file has %s", len(r), count(t.width, "column"))
		}
	case header != nil && !isNumbering(header):
		r, err = namedRoles(header, t.ahead)
	case header != nil && header[0] == "":
		r, err = guessRoles(t.ahead, width, 1)
	default:
		r, err = guessRoles(t.ahead, width, 0)
	}
	if err == nil && r.of(weight) >= 0 && r.of(label) >= 0 {
		if b.options.PreferWeight {
			r[r.of(label)] = ignored
		} else {
			r[r.of(weight)] = ignored
		}
	}
	return r, err
}

// describe words the columns' roles, with the header's names where they differ.
func describe(r roles, header []string) string {
	var used, unused []string
	for c, one := range r {
		name := row{fields: header}.at(c)
		switch {
		case one == ignored && name != "":
			unused = append(unused, name)
		case one == ignored && header != nil:
		case name == "" || key(name) == string(one):
			used = append(used, string(one))
		default:
			used = append(used, quote(name)+" as "+string(one))
		}
	}
	text := strings.Join(used, ", ")
	if unused != nil {
		text += "; not " + some(unused)
	}
	return text
}

// dictionaryEntry matches 'key': value in a Python dictionary, where the value
// is text, or a number that NumPy may have wrapped.
var dictionaryEntry = regexp.MustCompile(`'([^']*)':\s*(?:'([^']*)'|(?:np\.\w+\()?([^,(){}]*))`)

// readDictionaries reads the rows that networkx writes: 0 1 {'weight': 2}.
func readDictionaries(b *builder, t *table) error {
	var edges []edge
	err := t.each(func(r row) error {
		if len(r.fields) > 2 && !isDictionary(r.fields[2]) {
			return errorAt(r.line, "%s is not a dictionary like those before it", quote(r.fields[2]))
		}
		e := edge{line: r.line, source: r.at(0), target: r.at(1)}
		for _, entry := range dictionaryEntry.FindAllStringSubmatch(r.at(2), -1) {
			e.set(entry[1], strings.TrimSpace(entry[2]+entry[3]))
		}
		edges = append(edges, e)
		return nil
	})
	if err != nil {
		return err
	}
	return b.addEdges(edges)
}
