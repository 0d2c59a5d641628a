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

// table reads delimited text, and counts the lines that it skips. Its first rows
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
	started   bool
	spare     []string
	bulk      func() error // if not nil, takes what rows it can before each that is visited

	skipped   skipped
	comments  []line // those among the rows ahead
	fullWidth int    // under a header, the fields that make a row of a line that looks like a comment
	marked    row    // the first such row
}

// How much of a table is read ahead, in bytes.
const (
	glance   = 1 << 16
	longLook = 1 << 22
)

func openTable(ctx context.Context, r io.Reader, look int) (*table, error) {
	text, s, err := openText(ctx, r)
	if err != nil {
		return nil, err
	}
	return newTable(newLines(text), s, look)
}

// newTable reads ahead look bytes. With no separator given, it finds one.
func newTable(l *lines, s separator, look int) (*table, error) {
	sample := l.peek(200, maxLine/4)
	if len(sample) < 4 {
		sample = l.peek(4, 2*maxLine)
	}
	t := &table{lines: l, separator: s}
	if len(sample) > 0 && len(sample[0].text) == len("sep=;") && strings.HasPrefix(sample[0].text, "sep=") {
		t.separator = separator(sample[0].text[4]) // Excel's way to declare it
		l.next()
	} else if s == 0 {
		t.separator = findSeparator(sample)
	}
	t.hashNames = slices.ContainsFunc(sample, t.showsHashName)
	t.lookFurther(look)

	widths := map[int]int{}
	for _, r := range t.ahead {
		widths[len(r.fields)]++
		if widths[len(r.fields)] >= widths[t.width] {
			t.width = len(r.fields)
		}
	}
	t.checkLooseTabs()
	return t, l.err
}

// lookFurther reads ahead another look bytes, and at least enough rows to tell titles from the table.
func (t *table) lookFurther(look int) {
	var slab []string // holds the fields of many rows
	for !t.whole && (look > 0 || len(t.ahead) < mostTitles+4) {
		r, ok := t.scan(t.spare)
		if !ok {
			t.whole = true
			break
		}
		t.spare = r.fields
		if len(slab)+len(r.fields) > cap(slab) {
			slab = make([]string, 0, max(len(r.fields), min(2*cap(slab), 1<<14)))
		}
		slab = append(slab, r.fields...)
		t.ahead = append(roomFor(t.ahead), row{r.line, slices.Clip(slab[len(slab)-len(r.fields):])})
		for _, field := range r.fields {
			look -= len(field) + 1
		}
	}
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
		return t.splitSpaces(r)
	}
	return r
}

func (t *table) splitSpaces(r row) row {
	if fields := strings.Fields(strings.Join(r.fields, " ")); len(fields) == t.width {
		r.fields = fields
	}
	return r
}

func (t *table) scan(fields []string) (row, bool) {
	if l := t.lines; len(l.ahead) == 0 && l.text != "" && !notable[l.text[0]] {
		var length int
		if fields, length = t.separator.splitPlain(fields[:0], l.text); length > 0 && len(fields) > 0 && !isRule(fields[0]) {
			l.text = l.text[length:]
			l.count++
			t.started = true
			return t.mend(row{l.count, fields}), true
		}
	}
	return t.scanSlowly(fields)
}

func (t *table) scanSlowly(fields []string) (row, bool) {
	for {
		l, ok := t.lines.next()
		if !ok {
			return row{}, false
		}
		if isComment(l.text) && (!t.hashNames || !isHashName(l.text)) {
			if r, full := t.fullRow(l); full {
				return r, true
			}
			t.skipComment(l)
			continue
		}
		var open bool
		if fields, open = t.separator.split(fields[:0], l.text); open {
			if fields, ok = t.finishQuotation(l); !ok {
				return row{}, false
			}
		}
		if !t.skipped.takes(l.text, fields) {
			t.started = true
			return t.mend(row{l.number, fields}), true
		}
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
		if t.bulk != nil && len(t.lines.ahead) == 0 {
			if err := t.bulk(); err != nil {
				return err
			}
		}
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

// rowsIn estimates, a little high, how many rows like those ahead fill so many bytes.
func (t *table) rowsIn(size int64) int {
	some, bytes := t.ahead[:min(len(t.ahead), 1000)], 0
	for _, r := range some {
		for _, field := range r.fields {
			bytes += len(field) + 1
		}
	}
	return int(1.05 * float64(size) * float64(len(some)) / float64(bytes))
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
	t.dropTitles(count)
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

// dropTitles drops the first rows, and counts them as titles.
func (t *table) dropTitles(count int) {
	if count > 0 {
		t.skipped.titles += count
		t.skipped.title = strings.TrimSpace(strings.Join(t.ahead[0].fields, " "))
	}
	t.ahead = t.ahead[count:]
}

// column returns one field of each of the rows.
func column(rows []row, index int) []string {
	values := make([]string, len(rows))
	for k, r := range rows {
		values[k] = r.at(index)
	}
	return values
}
