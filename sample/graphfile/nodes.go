package graphfile

import (
	"errors"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// The words that head a column of nodes, and one of their groups.
var (
	nodeWords  = []string{"", "id", "ids", "node", "nodes", "nodeid", "name", "names", "vertex", "subject", "label", "person", "user", "x"}
	groupWords = []string{"cluster", "group", "class", "community", "label", "truth", "block", "partition", "membership", "category", "value"}
)

// nodeTable is a table with a row for each node: a truth or a node list.
type nodeTable struct {
	*table
	header []string
	nodeAt int
}

// findNodes works out a table's header, and which column holds the nodes that
// known accepts. A header may also be told by its holding the name hint.
func findNodes(t *table, known func(string) bool, hint string) (nodeTable, error) {
	if len(t.ahead) == 0 {
		return nodeTable{}, errors.New("the file is empty")
	}
	nodes := nodeTable{table: t}
	t.width = t.filledWidth()
	matches := make([]int, min(t.width, widestGuess))
	for c := range matches {
		matches[c] = len(slices.DeleteFunc(distinct(column(t.ahead, c)).names, func(name string) bool { return !known(name) }))
	}
	for c := 1; c < len(matches); c++ {
		// pandas and R number the rows in a column with no name, which may match by chance.
		afterIndex := c == 1 && t.width > 2 && t.ahead[0].at(0) == "" && slices.Contains(nodeWords[1:], key(t.ahead[0].at(c)))
		if afterIndex && matches[c] > 0 || matches[c] > matches[nodes.nodeAt] {
			nodes.nodeAt = c
		}
	}
	firstKnown := slices.IndexFunc(t.ahead, func(r row) bool { return known(r.at(nodes.nodeAt)) && len(r.fields) >= t.width })
	if firstKnown < 0 {
		firstKnown = len(t.ahead)
	}
	for k, r := range slices.Backward(t.ahead[:min(firstKnown, mostTitles)]) {
		// In a single column, only a plain heading shows that the rows above it are titles and not names.
		if t.width == 1 && k > 0 && (len(key(r.at(0))) < 2 || !slices.Contains(nodeWords, key(r.at(0)))) {
			continue
		}
		if nodes.isHeader(r, t.ahead[k+1:], hint) {
			t.dropTitles(k)
			nodes.header = t.takeFirst()
			break
		}
	}
	if nodes.header == nil && firstKnown > 0 {
		t.skipTitles()
	}
	if len(nodes.header) == t.width-1 && t.width > 1 { // R leaves the row names unnamed
		nodes.header = append([]string{""}, nodes.header...)
	}
	return nodes, nil
}

// isHeader reports whether a row that names no node of the graph is a header, rather than a node that the graph lacks.
func (t nodeTable) isHeader(r row, below []row, hint string) bool {
	if len(r.fields) < t.width-1 || t.width > 1 && len(r.filled()) == 1 && !slices.Contains(groupWords, key(r.fields[0])) {
		return false
	}
	names := keys(r.fields)
	if slices.Contains(nodeWords, key(r.at(t.nodeAt))) || hint != "" && slices.Contains(names, key(hint)) {
		return true
	}
	for c, name := range r.fields[:min(len(r.fields), widestGuess)] {
		values := column(below, c)
		if isText(name) && !slices.Contains(values, name) && (slices.Contains(groupWords, names[c]) || len(values) > 0 && all(values, isNumber)) {
			return true
		}
	}
	return false
}

// nodeIndex finds nodes by their names, and by the ways that those get respelt.
type nodeIndex struct {
	index
	nodes     []int32     // for each name in the index
	namesakes map[int]int // for a node whose name a later one has too, that one
}

// spellings indexes names as they are, as WriteClusters writes them, and
// without the ".0" that pandas gives to whole numbers.
func spellings(names []string) *nodeIndex {
	x := &nodeIndex{namesakes: map[int]int{}}
	enter := func(name string, node int) (first int) {
		at := x.intern(name)
		if at == len(x.nodes) {
			x.nodes = append(x.nodes, int32(node))
		}
		return int(x.nodes[at])
	}
	for i, name := range names {
		if first := enter(norm.NFC.String(name), i); first != i {
			x.namesakes[first] = i
		}
	}
	for i, name := range names {
		if smallNumber(name) < 0 {
			enter(inert(name), i)
			enter(strings.TrimSuffix(name, ".0"), i)
		}
	}
	return x
}

// find returns the node of a name, or −1. A whole number may have gained a ".0".
func (x *nodeIndex) find(name string) int {
	at := x.index.find(name)
	if at < 0 {
		at = x.index.find(norm.NFC.String(name))
	}
	if number, cut := strings.CutSuffix(name, ".0"); at < 0 && cut && isNumber(number) {
		at = x.index.find(number)
	}
	if at < 0 {
		return -1
	}
	return int(x.nodes[at])
}

func (x *nodeIndex) matches(names []string) int {
	found := 0
	for _, name := range names {
		if x.find(name) >= 0 {
			found++
		}
	}
	return found
}
