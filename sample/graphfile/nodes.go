package graphfile

import (
	"context"
	"errors"
	"fmt"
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
	// The first column, unless a header and the values both speak for another.
	matches := func(c int) int {
		return len(slices.DeleteFunc(sortedSet(column(t.ahead, c)), func(name string) bool { return !known(name) }))
	}
	for c := 1; c < min(t.width, widestGuess); c++ {
		if matches(c) > matches(nodes.nodeAt) || matches(c) == matches(0) && t.ahead[0].at(0) == "" && slices.Contains(nodeWords[1:], key(t.ahead[0].at(c))) && nodes.nodeAt == 0 && t.width > 2 {
			nodes.nodeAt = c
		}
	}
	firstKnown := slices.IndexFunc(t.ahead, func(r row) bool { return known(r.at(nodes.nodeAt)) && len(r.fields) >= t.width })
	if firstKnown < 0 {
		firstKnown = len(t.ahead)
	}
	for k, r := range slices.Backward(t.ahead[:min(firstKnown, mostTitles)]) {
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
		if isText(name) && !slices.Contains(values, name) && (slices.Contains(groupWords, names[c]) || all(values, isNumber)) {
			return true
		}
	}
	return false
}

// readNodeList adds the nodes in a list, or in a table's column of nodes.
func (b *builder) readNodeList(ctx context.Context, r io.Reader) error {
	captions := distinct(b.captions)
	known := func(name string) bool { _, ok := b.index[name]; return ok || name != "" && captions[name] }
	before := len(b.ids)
	err := eachListedNode(ctx, r, known, func(name string) error {
		if _, isID := b.index[name]; !isID && captions[name] {
			return nil
		}
		i, err := b.node(name)
		if err == nil {
			b.declared[i] = true
		}
		return err
	})
	if err != nil {
		return fmt.Errorf("--node-list: %w", err)
	}
	b.note("the node list added %s", count(len(b.ids)-before, "node"))
	return nil
}

func eachListedNode(ctx context.Context, r io.Reader, known func(string) bool, visit func(string) error) error {
	text, err := decode(ctx, r)
	if err != nil {
		return err
	}
	// "New York" alone on a line is one name, unless "New" is a node.
	l := newLines(text)
	sample := l.peek(maxNodes, longLook)
	s := findSeparator(sample)
	wholeLines := slices.ContainsFunc(sample, func(l line) bool { return s.index(l.text) < len(l.text) && known(strings.TrimSpace(l.text)) })
	if wholeLines || s == blanks && !slices.ContainsFunc(sample, func(l line) bool {
		fields, _ := s.split(nil, l.text)
		return len(fields) > 1 && known(fields[0])
	}) {
		s = '\n'
	}
	t, err := newTable(l, s, longLook)
	if err != nil {
		return err
	}
	nodes, err := findNodes(t, known, "")
	if err != nil {
		return err
	}
	return t.each(func(r row) error {
		name := r.at(nodes.nodeAt)
		if name == "" {
			return errorAt(r.line, "no node's name")
		}
		if err := visit(name); err != nil {
			return errorAt(r.line, "%w", err)
		}
		return nil
	})
}
