package graphfile

import (
	"slices"
	"strings"
	"unicode"
)

// role is what a column of an edge list holds.
type role string

const (
	source  role = "source"
	target  role = "target"
	weight  role = "weight"
	label   role = "label"
	moment  role = "time"
	ignored role = "-"
)

// The words that name a role, as key spells them, the surest first.
var (
	pairWords = [][2]string{
		{"source", "target"}, {"from", "to"}, {"src", "dst"}, {"src", "dest"}, {"src", "tgt"}, {"src", "trg"},
		{"source", "destination"}, {"source", "dest"}, {"origin", "destination"}, {"origin", "dest"},
		{"sender", "receiver"}, {"sender", "recipient"}, {"ego", "alter"}, {"head", "tail"},
		{"node1", "node2"}, {"nodea", "nodeb"}, {"id1", "id2"}, {"vertex1", "vertex2"}, {"var1", "var2"},
		{"row", "col"}, {"row", "column"}, {"i", "j"}, {"u", "v"},
	}
	roleWords = map[role][]string{
		weight: {"weight", "weights", "edgeweight", "value", "count", "w", "strength", "freq", "frequency", "score", "rating", "similarity"},
		label:  {"sign", "label"},
		moment: {"timestamp", "datetime", "date", "time", "t", "ts", "unixts", "unixtime", "snapshot", "day", "week", "month", "year"},
	}
)

// key reduces a column's name to its letters and digits, in lower case, and
// without a unit in brackets.
func key(name string) string {
	if unit := strings.IndexAny(name, "(["); unit > 0 {
		name = name[:unit]
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

func keys(names []string) []string {
	out := make([]string, len(names))
	for k, name := range names {
		out[k] = key(name)
	}
	return out
}

// findPair returns the columns that a header names as a pair's two ends, such
// as From and To, or FromNodeId and ToNodeId.
func findPair(header []string) (from, to int, found bool) {
	const widest = 200
	if len(header) < 2 || len(header) > widest {
		return 0, 0, false
	}
	names := keys(header)
	for _, suffix := range []string{"", "id", "node", "nodeid", "name"} {
		for _, words := range pairWords {
			from, to = slices.Index(names, words[0]+suffix), slices.Index(names, words[1]+suffix)
			if from >= 0 && to >= 0 {
				return from, to, true
			}
		}
	}
	return 0, 0, false
}

func namesPair(header []string) bool {
	_, _, found := findPair(header)
	return found
}

func isRoleName(name string) bool {
	return slices.ContainsFunc(roles{weight, label, moment}, func(r role) bool { return slices.Contains(roleWords[r], key(name)) })
}

// findRole returns the column that a header names for a role, or -1.
func findRole(header []string, r role) int {
	names := keys(header)
	for _, word := range roleWords[r] {
		if at := slices.Index(names, word); at >= 0 {
			return at
		}
	}
	return -1
}

// takeHeader removes an edge list's header, if it has one, and any titles above it.
// A row that has all the wanted names is the header.
func (t *table) takeHeader(told string, wanted []string) []string {
	for k := 0; told != "no" && k < min(mostTitles, len(t.ahead)); k++ {
		hasWanted := wanted != nil && all(wanted, func(name string) bool { return findName(t.ahead[k].fields, name) >= 0 })
		if hasWanted || t.isNamedHeader(k) {
			t.dropTitles(k)
			return t.takeFirst()
		}
	}
	t.skipTitles()
	if told == "yes" || told == "" && t.isOtherHeader() {
		return t.takeFirst()
	}
	return t.commentedHeader()
}

// takeFirst removes the first row, as the header of the others.
func (t *table) takeFirst() []string {
	header := t.ahead[0]
	t.ahead = t.ahead[1:]
	t.underHeader(header)
	return header.fields
}

// isNamedHeader reports whether row k names a source and a target. In a graph of
// words or letters, "from to" and "i j" may be edges like the rows around them.
func (t *table) isNamedHeader(k int) bool {
	header, below := t.ahead[k], t.ahead[k+1:]
	from, to, found := findPair(header.fields)
	if !found {
		return false
	}
	letters := len(header.fields[from]) == 1
	if letters && recurs(header, below, from, to) {
		return false
	}
	return !slices.ContainsFunc(t.ahead[:k], func(above row) bool {
		full := len(above.filled()) == len(header.fields)
		return full && (recurs(above, below, from, to) || letters && len(above.fields[from]) == 1)
	})
}

// recurs reports whether either of two fields of r is in those columns of a different row.
func recurs(r row, others []row, a, b int) bool {
	return slices.ContainsFunc(others, func(other row) bool {
		ends := []string{other.at(a), other.at(b)}
		return (slices.Contains(ends, r.at(a)) || slices.Contains(ends, r.at(b))) && !slices.Equal(other.fields, r.fields)
	})
}

// isOtherHeader reports whether the first row is a header in words of its own:
// it has words above numbers or dates, or twin names such as user_a and user_b.
func (t *table) isOtherHeader() bool {
	first, below := t.ahead[0], t.ahead[1:]
	switch {
	case len(below) == 0:
		return false
	case isNumbering(first.fields) && isNumber(first.at(1)): // pandas's 0,1,2
		return first.fields[0] == "" || slices.ContainsFunc(below[0].fields[:min(2, len(below[0].fields))], isText)
	case slices.ContainsFunc(first.fields, isNumber):
		return false
	case len(key(first.fields[0])) > 1 && slices.Contains(nodeWords, key(first.fields[0])) && !recurs(first, below, 0, 1):
		return true
	}
	for c, name := range first.fields[:min(len(first.fields), widestGuess)] {
		if !isText(name) {
			continue
		}
		values := column(below, c)
		if (all(values, isNumber) || areDates(values) && !areDates(first.fields[c:c+1])) && !recurs(first, below, c, c) {
			// "hub,1" above "2,3" is an edge: the other fields must be names of columns too.
			return varies(first.fields)
		}
		if stem := twinStem(name, first.at(c+1)); stem != "" && !strings.HasPrefix(key(values[0]), stem) && !recurs(first, below, c, c+1) {
			return true
		}
	}
	return false
}

// isNumbering reports whether a header only numbers its columns, as 0,1,2 or
// V1,V2,V3, perhaps after an unnamed column of row numbers.
func isNumbering(header []string) bool {
	var numbers []string
	for c, name := range keys(header) {
		for _, prefix := range []string{"column", "col", "v", "x"} {
			name = strings.TrimPrefix(name, prefix)
		}
		if c > 0 || header[c] != "" {
			numbers = append(numbers, name)
		}
	}
	return len(numbers) > 1 && counts(numbers)
}

// twinStem returns what two names share, if they differ only as a header's do.
func twinStem(a, b string) string {
	a, b = key(a), key(b)
	for _, ends := range [][2]string{{"1", "2"}, {"a", "b"}, {"x", "y"}, {"i", "j"}, {"from", "to"}, {"source", "target"}} {
		if stem, ok := strings.CutSuffix(a, ends[0]); ok && b == stem+ends[1] {
			return stem
		}
		if stem, ok := strings.CutPrefix(a, ends[0]); ok && b == ends[1]+stem && len(ends[0]) > 1 {
			return stem
		}
	}
	return ""
}

// commentedHeader returns the header that SNAP and NumPy put in the last
// comment above the rows, or that KONECT's first comment implies.
func (t *table) commentedHeader() []string {
	if len(t.preamble) == 0 {
		return nil
	}
	last := strings.TrimLeft(t.preamble[len(t.preamble)-1], "#% \t")
	for _, s := range []separator{t.separator, blanks} {
		if fields, _ := s.split(nil, last); len(fields) == t.width && namesPair(fields) {
			return fields
		}
	}
	if k := t.konect(); k.kind != "" {
		return k.header(t)
	}
	return nil
}
