package graphfile

import (
	"slices"
	"strconv"
	"strings"
)

// konect is what the first two comments of a file from KONECT say.
type konect struct {
	kind    string // sym, asym or bip, or "" in any other file
	weights string
	sizes   []int // the numbers of sources and of targets, if they are given
}

func (t *table) konect() (k konect) {
	words := func(line int) []string {
		return strings.Fields(strings.TrimPrefix(row{fields: t.preamble}.at(line), "%"))
	}
	first := words(0)
	if len(first) != 2 || !slices.Contains([]string{"sym", "asym", "bip"}, first[0]) {
		return k
	}
	k.kind, k.weights = first[0], first[1]
	if second := words(1); len(second) == 3 {
		sources, _ := strconv.Atoi(second[1])
		targets, _ := strconv.Atoi(second[2])
		if sources > 0 && targets > 0 {
			k.sizes = []int{sources, targets}
		}
	}
	return k
}

func (k konect) check(o Options) error {
	switch {
	case k.kind == "bip" && !o.Bipartite:
		return errorAt(1, "a bipartite graph, whose two columns number different things: pass --bipartite")
	case k.weights == "dynamic" && o.Columns == nil:
		return errorAt(1, "a dynamic graph, where -1 removes an edge and is no weight: list the edges of the time that matters, "+
			"or count each event as a contact with --columns source,target,-,time")
	case k.sizes != nil && slices.Max(k.sizes) > maxNodes:
		return errorAt(2, "%w", errTooMany)
	}
	return nil
}

// header returns the names that the columns have by convention.
func (k konect) header(t *table) []string {
	header := []string{"source", "target", "weight", "time"}
	if k.weights == "signed" && all(column(t.ahead, 2), func(v string) bool { return strings.TrimLeft(v, "+-") == "1" }) {
		header[2] = "sign"
	}
	return header[:min(len(header), max(2, t.width))]
}

// addNodes adds the nodes that have no edge, unless a range of time was to leave such nodes out.
func (k konect) addNodes(b *builder) error {
	if k.sizes == nil || b.outside > 0 {
		return nil
	}
	for side, s := range []*nodeSet{b.sources, b.targets} {
		size := k.sizes[side]
		if !b.twoModes() {
			size = slices.Max(k.sizes)
		}
		if at := slices.IndexFunc(s.names, func(id string) bool { return smallNumber(id) < 1 || smallNumber(id) > size }); at >= 0 {
			b.note("line 2 numbers the nodes from 1 to %d, but one is %s, so only those with an edge were read", size, quote(s.names[at]))
			return nil
		}
		for number := 1; number <= size; number++ {
			id := strconv.Itoa(number)
			if s.has(id) {
				continue
			}
			i, err := s.node(id)
			if err != nil {
				return err
			}
			s.declared[i] = true
		}
	}
	return nil
}
