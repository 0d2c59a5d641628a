package graphfile

import (
	"fmt"
	"strings"

	"github.com/planted-explorer/planted/model/words"
	"github.com/planted-explorer/planted/sample"
)

// Summary says in one line what was read, and what was dropped or merged. A
// pair listed twice keeps its larger value, unless eachCounts says that every
// listing will be taken as evidence.
func (f *File) Summary(eachCounts bool) string {
	g, what := f.Network, f.format
	if f.columns != "" {
		what += " (" + f.columns + ")"
	}
	parts := []string{fmt.Sprintf("%s: %s, %s, %s", what, count(g.Nodes(), "node"), count(f.countPairs(), "pair"), count(g.T(), "snapshot"))}
	if f.SelfLoops > 0 {
		parts = append(parts, "dropped "+count(f.SelfLoops, "self-loop"))
	}
	parts = append(parts, f.notes...)
	if f.repeats > 0 && !eachCounts {
		parts = append(parts, "merged "+count(f.repeats, "repeated listing"))
	}
	switch {
	case eachCounts && f.conflicts > 0:
		parts = append(parts, count(f.conflicts, "pair")+" with conflicting labels, where each listing counts as evidence")
	case eachCounts && f.repeats > 0:
		parts = append(parts, count(f.repeats, "repeated listing")+", each counted as evidence")
	case f.conflicts > 0:
		parts = append(parts, "kept the larger of differing weights for "+count(f.conflicts, "pair"))
	}
	return sample.Printable(strings.Join(parts, "; "))
}

// countPairs spares a pass over the links while the Network is the one that was read.
func (f *File) countPairs() int {
	if f.Network == f.counted {
		return f.pairs
	}
	return f.Network.CountPairs()
}

func count(n int, thing string) string { return words.Count(n, thing) }

// some lists the first few of a file's names.
func some(names []string) string {
	const most = 8
	quoted := make([]string, min(most, len(names)))
	for k := range quoted {
		quoted[k] = quote(names[k])
	}
	if len(names) > most {
		quoted = append(quoted, fmt.Sprint("and ", len(names)-most, " more"))
	}
	return strings.Join(quoted, ", ")
}
