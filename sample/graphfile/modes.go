package graphfile

import (
	"fmt"
	"slices"

	"golang.org/x/text/unicode/norm"
)

// checkEnds refuses an edge to an undeclared node, and in a two-mode graph turns it to run from its row.
func (b *builder) checkEnds(l *listing) error {
	if b.twoModes() && b.sources.lookUp(l.source) < 0 {
		l.source, l.target = l.target, l.source
	}
	if b.sources.lookUp(l.source) >= 0 && b.targets.lookUp(l.target) >= 0 {
		return nil
	}
	for _, id := range []string{l.source, l.target} {
		if b.sources.lookUp(id) < 0 && b.targets.lookUp(id) < 0 {
			return fmt.Errorf("an edge joins %s, which is not among the file's nodes", quote(id))
		}
	}
	return fmt.Errorf("--bipartite: an edge joins %s and %s, which are on one side: give each node its side in an attribute called bipartite",
		quote(l.source), quote(l.target))
}

// partDeclared parts the nodes into two modes, if that is asked for: by the attribute that
// networkx or igraph gives them, or else into those that are an edge's target and the rest.
func (b *builder) partDeclared(e *edgeTable) error {
	if !b.options.Bipartite || b.twoModes() {
		return nil
	}
	var columns index
	for _, name := range []string{"bipartite", "type"} {
		var sides index
		for _, a := range b.attributes[name] {
			sides.intern(a.value)
		}
		if sides.len() != 2 || columns.len() > 0 {
			continue
		}
		for _, a := range b.attributes[name] {
			if a.value == slices.MaxFunc(sides.names, compareNatural) {
				columns.intern(a.name)
			}
		}
	}
	if columns.len() == 0 {
		_ = e.each(func(r row) error { // which cannot fail
			columns.intern(norm.NFC.String(r.fields[1]))
			return nil
		})
	}
	return b.partNodes(func(_ int, id string) bool { return columns.has(id) })
}

// partNodes moves the declared nodes that are columns to a set of their own.
func (b *builder) partNodes(isColumn func(i int, id string) bool) error {
	whole := b.sources
	b.sources, b.targets = new(nodeSet), new(nodeSet)
	for i, id := range whole.names {
		side := b.sources
		if isColumn(i, id) {
			side = b.targets
		}
		if err := side.declare(id, row{fields: whole.captions}.at(i)); err != nil {
			return err
		}
	}
	return nil
}
