package graphfile

import (
	"context"
	"io"
	"slices"
	"strings"
)

// NodeList is a list of nodes, or a table with a column of them. Which column
// that is, and whether it has a header, is settled against the graph.
type NodeList struct {
	text      string
	separator separator // if it is known
}

// ReadNodeList reads a list of nodes for Options.
func ReadNodeList(ctx context.Context, r io.Reader) (*NodeList, error) {
	r, err := checkSize(ctx, r)
	if err != nil {
		return nil, err
	}
	r, s, err := openText(ctx, r)
	if err != nil {
		return nil, err
	}
	var text strings.Builder
	l := newLines(r)
	for next, ok := l.next(); ok; next, ok = l.next() {
		text.WriteString(next.text)
		text.WriteByte('\n')
	}
	return &NodeList{text.String(), s}, l.err
}

// listSeparator is that of a table, or a line end if each whole line is a name:
// "New York" is one name, unless "New" is a node.
func listSeparator(lines []line, known func(string) bool) separator {
	s := findSeparator(lines[:min(len(lines), 200)])
	whole := slices.ContainsFunc(lines, func(l line) bool { return s.index(l.text) < len(l.text) && known(strings.TrimSpace(l.text)) })
	split := slices.ContainsFunc(lines, func(l line) bool {
		fields, _ := s.split(nil, l.text)
		return len(fields) > 1 && known(fields[0])
	})
	if whole || s == blanks && !split {
		return '\n'
	}
	return s
}

func (b *builder) addNodeList(list *NodeList) error {
	type finder struct {
		*nodeIndex
		set *nodeSet
	}
	var finders []finder
	for _, s := range slices.Compact([]*nodeSet{b.sources, b.targets}) {
		finders = append(finders, finder{spellings(s.names), s}, finder{spellings(s.captions), s})
	}
	find := func(name string) (*nodeSet, int) {
		for _, f := range finders {
			if i := f.find(name); i >= 0 && name != "" {
				return f.set, i
			}
		}
		return b.sources, -1
	}
	known := func(name string) bool {
		_, i := find(name)
		return i >= 0
	}
	l, s := newLines(strings.NewReader(list.text)), list.separator
	if s == 0 {
		s = listSeparator(l.peek(longLook, longLook), known)
	}
	t, err := newTable(l, s, longLook)
	if err != nil {
		return err
	}
	nodes, err := findNodes(t, known, "")
	if err != nil {
		return err
	}
	before := b.sources.len()
	err = t.each(func(r row) (err error) {
		name := r.at(nodes.nodeAt)
		set, i := find(name)
		switch {
		case i < 0 && (isTotal(name) || isTotal(r.fields[0])):
			b.note("skipped %s in the node list", quote(strings.Join(r.filled(), " ")))
			return nil
		case name == "":
			return errorAt(r.line, "no node's name")
		case slices.Equal(r.fields, nodes.header):
			return nil
		case i < 0 && b.twoModes():
			return errorAt(r.line, "%s has no edge, so nothing says whether it is a row or a column", quote(name))
		case i < 0:
			if i, err = set.node(name); err != nil {
				return errorAt(r.line, "%w", err)
			}
		}
		set.declared[i] = true
		return nil
	})
	if added := b.sources.names[before:]; len(added) > 0 {
		b.note("the node list added %s: %s", count(len(added), "node"), some(added))
	} else {
		b.note("the node list added 0 nodes")
	}
	return err
}
