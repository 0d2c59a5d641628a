package graphfile

import (
	"cmp"
	"slices"
	"strings"
)

// skipped counts the lines of a table that hold no row.
type skipped struct {
	comments, empty, rules, titles, headers, totals int

	title string // the first
}

// notable marks the bytes that may start a line which is no row.
var notable = [256]bool{'#': true, '%': true, '`': true, '~': true, ' ': true, '\t': true, '\x1a': true}

// takes counts a line, and reports true, if it is empty or only draws a rule or a fence.
func (s *skipped) takes(text string, fields []string) bool {
	switch {
	case len(row{fields: fields}.filled()) == 0, text == "\x1a": // control-Z is how some Windows programs end a file
		s.empty++
	case all(fields, isRule), isFence(text):
		s.rules++
	default:
		return false
	}
	return true
}

// isRule reports whether a field is empty, or part of a line drawn across a table.
func isRule(field string) bool {
	if field != "" && field[0]-'0' <= 'z'-'0' && field[0] != ':' && field[0] != '=' {
		return false
	}
	rest := strings.Trim(field, "-= \t")
	return rest == "" || strings.ContainsAny(field, "-=─") && strings.Trim(rest, "-=:+| ─┼├┤┌┐└┘┬┴") == ""
}

// isFence reports whether a line opens or closes a block of code in Markdown.
func isFence(text string) bool {
	return strings.HasPrefix(text, "```") || strings.HasPrefix(text, "~~~")
}

func isHashName(text string) bool {
	return len(text) > 1 && text[0] == '#' && !strings.ContainsAny(text[1:2], " \t#")
}

// showsHashName reports whether a line's second field is a name such as #tag.
func (t *table) showsHashName(l line) bool {
	if isComment(l.text) && !isHashName(l.text) || !strings.Contains(l.text, "#") {
		return false
	}
	fields, _ := t.separator.split(nil, l.text)
	return len(fields) > 1 && isHashName(fields[1]) && isComment(fields[1])
}

func (t *table) skipComment(l line) {
	const mostKept, mostAhead = 200, 1 << 20
	t.skipped.comments++
	switch {
	case !t.started && len(t.preamble) < mostKept:
		t.preamble = append(t.preamble, l.text)
	case t.started && t.fullWidth == 0 && t.ahead != nil && len(t.comments) < mostAhead:
		t.comments = append(t.comments, l)
	}
}

// fullRow returns the row in a line that starts like a comment, if it fills the header's columns.
func (t *table) fullRow(l line) (row, bool) {
	if t.fullWidth < 2 {
		return row{}, false
	}
	fields, open := t.separator.split(nil, l.text)
	if open || len(fields) != t.fullWidth || strings.Trim(fields[0], "#%") == "" || fields[1] == "" {
		return row{}, false
	}
	r := row{l.number, fields}
	if t.marked.line == 0 {
		t.marked = row{l.number, []string{strings.Clone(fields[0])}}
	}
	return r, true
}

// underHeader says that a header heads the rows ahead. A full row below it is
// data, even if it starts like a comment, as "% body fat" does.
func (t *table) underHeader(header row) {
	t.fullWidth = max(t.width, len(header.fields))
	before := len(t.ahead)
	for _, l := range t.comments {
		if l.number < header.line {
			continue
		}
		if r, full := t.fullRow(l); full {
			t.ahead = append(t.ahead, r)
			t.skipped.comments--
		}
	}
	t.comments = nil
	if len(t.ahead) > before {
		slices.SortFunc(t.ahead, func(a, b row) int { return cmp.Compare(a.line, b.line) })
	}
}

// noteSkipped accounts for the lines of a table that gave no row.
func (b *builder) noteSkipped(t *table) {
	s := t.skipped
	var parts []string
	add := func(n int, thing string) {
		if n > 0 {
			parts = append(parts, count(n, thing))
		}
	}
	add(s.comments, "comment")
	add(s.empty, "empty line")
	add(s.rules, "rule")
	add(s.headers, "repeated header")
	add(s.totals, "total")
	if s.titles > 0 {
		parts = append(parts, count(s.titles, "title line")+" from "+quote(s.title))
	}
	if parts != nil {
		b.note("skipped %s", strings.Join(parts, ", "))
	}
	if r := t.marked; r.line > 0 {
		b.note("line %d fills the columns, so %s is a name and no comment", r.line, quote(r.fields[0]))
	}
}
