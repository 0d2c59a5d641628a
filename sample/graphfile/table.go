package graphfile

import (
	"context"
	"io"
	"slices"
	"strings"
)

// row is one record of a table, and the line it starts on.
type row struct {
	line   int
	fields []string
}

// at returns a field, or "" past the row's end.
func (r row) at(column int) string {
	if column < 0 || column >= len(r.fields) {
		return ""
	}
	return r.fields[column]
}

// filled returns the fields up to the last that is not empty.
func (r row) filled() []string {
	end := len(r.fields)
	for end > 0 && r.fields[end-1] == "" {
		end--
	}
	return r.fields[:end]
}

// table reads delimited text, skipping comments, rules and empty rows. Its first rows
// are read ahead, so that their layout can be worked out.
type table struct {
	lines     *lines
	separator separator
	preamble  []string // the comments above the first row
	ahead     []row
	whole     bool // ahead reaches the end of the file
	width     int  // the commonest number of fields in ahead
	hashNames bool // names such as #tag occur, so a row may start with one
	looseTabs bool
	commented int // comments below the preamble that look like rows
	started   bool
	spare     []string
}

// How much of a table is read ahead, in bytes.
const (
	glance   = 1 << 18
	longLook = 1 << 22
)

func openTable(ctx context.Context, r io.Reader, look int) (*table, error) {
	text, err := decode(ctx, r)
	if err != nil {
		return nil, err
	}
	return newTable(newLines(text), 0, look)
}

// newTable reads ahead look bytes. With no separator given, it finds one.
func newTable(l *lines, s separator, look int) (*table, error) {
	sample := l.peek(200, 2*maxLine)
	t := &table{lines: l, separator: s}
	if len(sample) > 0 && len(sample[0].text) == len("sep=;") && strings.HasPrefix(sample[0].text, "sep=") {
		t.separator = separator(sample[0].text[4]) // Excel's way to declare it
		l.next()
	} else if s == 0 {
		t.separator = findSeparator(sample)
	}
	t.hashNames = slices.ContainsFunc(sample, t.showsHashName)

	widths := map[int]int{}
	for look > 0 || len(t.ahead) < 4 {
		r, ok := t.scan(nil)
		if !ok {
			t.whole = true
			break
		}
		t.ahead = append(t.ahead, r)
		for _, field := range r.fields {
			look -= len(field) + 1
		}
		if widths[len(r.fields)]++; widths[len(r.fields)] >= widths[t.width] {
			t.width = len(r.fields)
		}
	}
	t.checkLooseTabs()
	return t, l.err
}

// checkLooseTabs lets a space stand for a tab, if the full rows have no spaces of their own.
func (t *table) checkLooseTabs() {
	full := func(r row) bool { return len(r.fields) == t.width }
	spaced := func(field string) bool { return strings.Contains(field, " ") }
	if t.separator != '\t' || len(t.ahead) == 0 {
		return
	}
	body := t.ahead[slices.IndexFunc(t.ahead, full)+1:]
	t.looseTabs = len(body) > 1 && !slices.ContainsFunc(body, func(r row) bool { return full(r) && slices.ContainsFunc(r.fields, spaced) })
	for k, r := range body {
		body[k] = t.mend(r)
	}
}

func (t *table) mend(r row) row {
	if t.looseTabs && len(r.fields) < t.width {
		if fields := strings.Fields(strings.Join(r.fields, " ")); len(fields) == t.width {
			r.fields = fields
		}
	}
	return r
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

func (t *table) scan(fields []string) (row, bool) {
	for {
		l, ok := t.lines.next()
		if !ok {
			return row{}, false
		}
		if isComment(l.text) && (!t.hashNames || !isHashName(l.text)) {
			t.skipComment(l.text)
			continue
		}
		var open bool
		if fields, open = t.separator.split(fields[:0], l.text); open {
			if fields, ok = t.finishQuotation(l); !ok {
				return row{}, false
			}
		}
		// A lone control-Z is how some Windows programs end a file.
		if r := (row{l.number, fields}); !all(fields, isRule) && l.text != "\x1a" {
			t.started = true
			return t.mend(r), true
		}
	}
}

// isRule reports whether a field is empty, or part of a line drawn under a header.
func isRule(field string) bool { return strings.Trim(field, "-=") == "" }

func (t *table) skipComment(text string) {
	const mostKept = 200
	switch {
	case !t.started && len(t.preamble) < mostKept:
		t.preamble = append(t.preamble, text)
	case t.started && isHashName(text) && t.separator.index(text) < len(text):
		t.commented++
	}
}

// finishQuotation splits a row whose quoted field runs over several lines.
func (t *table) finishQuotation(first line) ([]string, bool) {
	const mostLines = 1000
	text := []byte(first.text)
	for range mostLines {
		l, ok := t.lines.next()
		if !ok || len(text) > maxLine {
			break
		}
		text = append(append(text, '\n'), l.text...)
		if !strings.Contains(l.text, `"`) {
			continue
		}
		if fields, open := t.separator.split(nil, string(text)); !open {
			return fields, true
		}
	}
	if t.lines.err == nil {
		t.lines.err = errorAt(first.number, "a quotation mark opens here and is never closed")
	}
	return nil, false
}

// each calls visit with every remaining row, whose fields last until it returns.
func (t *table) each(visit func(row) error) error {
	for _, r := range t.ahead {
		if err := visit(r); err != nil {
			return err
		}
	}
	t.ahead = nil
	for !t.whole {
		r, ok := t.scan(t.spare)
		if !ok {
			break
		}
		if err := visit(r); err != nil {
			return err
		}
		t.spare = r.fields
	}
	return t.lines.err
}

// filledWidth is the width without the columns left empty by a separator at the end of every row.
func (t *table) filledWidth() int {
	widest := 1
	for _, r := range t.ahead {
		widest = max(widest, len(r.filled()))
	}
	return min(widest, t.width)
}

// mostTitles is how many rows may stand above a header.
const mostTitles = 20

// skipTitles drops the leading rows of words that are too short to belong to
// the table, and returns how many there were.
func (t *table) skipTitles() int {
	count := 0
	for count < min(mostTitles, len(t.ahead)-1) && t.isTitle(t.ahead[count]) {
		count++
	}
	t.ahead = t.ahead[count:]
	return count
}

func (t *table) isTitle(r row) bool {
	words := r.filled()
	if !isText(words[0]) {
		return false
	}
	if t.separator == blanks && len(words) > t.width+1 {
		return true
	}
	return t.width > 1 && len(words) == 1 || 2*len(words) < t.width && len(r.fields) != t.width
}

// column returns one field of each of the rows.
func column(rows []row, index int) []string {
	values := make([]string, len(rows))
	for k, r := range rows {
		values[k] = r.at(index)
	}
	return values
}
