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
		label:  {"label", "sign"},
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
	if len(header) > widest {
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
