package graphfile

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"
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
	matches := func(c int) int {
		return len(slices.DeleteFunc(sortedSet(column(t.ahead, c)), func(name string) bool { return !known(name) }))
	}
	for c := 1; c < min(t.width, widestGuess); c++ {
		// pandas and R number the rows in a column with no name, which may match by chance.
		afterIndex := c == 1 && t.width > 2 && t.ahead[0].at(0) == "" && slices.Contains(nodeWords[1:], key(t.ahead[0].at(c)))
		if afterIndex && matches(c) > 0 || matches(c) > matches(nodes.nodeAt) {
			nodes.nodeAt = c
		}
	}
	firstKnown := slices.IndexFunc(t.ahead, func(r row) bool { return known(r.at(nodes.nodeAt)) && len(r.fields) >= t.width })
	if firstKnown < 0 {
		firstKnown = len(t.ahead)
	}
	reach := mostTitles
	if t.width == 1 { // where a title cannot be told from a name
		reach = 1
	}
	for k, r := range slices.Backward(t.ahead[:min(firstKnown, reach)]) {
		if nodes.isHeader(r, t.ahead[k+1:], hint) {
			nodes.header, t.ahead = r.fields, t.ahead[k+1:]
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

func sortedSet(values []string) []string {
	slices.Sort(values)
	return slices.Compact(values)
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

// NodeList is a list of nodes, or a table with a column of them. Which column
// that is, and whether it has a header, is settled against the graph.
type NodeList struct{ lines []line }

// ReadNodeList reads a list of nodes for Options.
func ReadNodeList(ctx context.Context, r io.Reader) (*NodeList, error) {
	const mostLines, mostBytes = 10 * maxNodes, 64 << 20
	text, err := decode(ctx, r)
	if err != nil {
		return nil, err
	}
	l := newLines(text)
	list := &NodeList{l.peek(mostLines, mostBytes)}
	if _, more := l.scan(); more {
		return nil, errors.New("far too long for a list of at most 10,000 nodes")
	}
	return list, l.err
}

// separator is that of a table, or a line end if each whole line is a name:
// "New York" is one name, unless "New" is a node.
func (list *NodeList) separator(known func(string) bool) separator {
	s := findSeparator(list.lines[:min(len(list.lines), 200)])
	whole := slices.ContainsFunc(list.lines, func(l line) bool { return s.index(l.text) < len(l.text) && known(strings.TrimSpace(l.text)) })
	split := slices.ContainsFunc(list.lines, func(l line) bool {
		fields, _ := s.split(nil, l.text)
		return len(fields) > 1 && known(fields[0])
	})
	if whole || s == blanks && !split {
		return '\n'
	}
	return s
}

func (b *builder) addNodeList(list *NodeList) error {
	ids, captions := spellings(b.ids), spellings(b.captions)
	find := func(name string) int {
		if i := ids.find(name); i >= 0 || name == "" {
			return i
		}
		return captions.find(name)
	}
	known := func(name string) bool { return find(name) >= 0 }
	l := newLines(strings.NewReader(""))
	l.ahead = list.lines
	t, err := newTable(l, list.separator(known), maxBytes)
	if err != nil {
		return err
	}
	nodes, err := findNodes(t, known, "")
	if err != nil {
		return err
	}
	before := len(b.ids)
	err = t.each(func(r row) (err error) {
		name := r.at(nodes.nodeAt)
		i := find(name)
		switch {
		case name == "":
			return errorAt(r.line, "no node's name")
		case slices.Equal(r.fields, nodes.header):
			return nil
		case i < 0:
			if i, err = b.node(name); err != nil {
				return errorAt(r.line, "%w", err)
			}
		}
		b.declared[i] = true
		return nil
	})
	b.note("the node list added %s", count(len(b.ids)-before, "node"))
	return err
}
