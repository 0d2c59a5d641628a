package graphfile

import (
	"bufio"
	"cmp"
)

// graphML reads GraphML.
type graphML struct {
	*builder
	xmlFile
	names    map[string]string // of the keys, by id
	defaults []xmlDefault
	edges    *edgeTable
}

func readGraphML(b *builder, text *bufio.Reader) error {
	b.format = "GraphML file"
	g := graphML{builder: b, xmlFile: xmlFile{root: "GraphML"}, names: map[string]string{}, edges: newEdgeTable()}
	if err := g.read(text, g.end); err != nil {
		return err
	}
	return b.addEdges(g.edges)
}

func (g *graphML) end(e *element) error {
	switch e.Name.Local {
	case "default":
		e.give(g.inner("key"), "default")
	case "data":
		e.give(g.inner("node", "edge", "graph"), cmp.Or(g.names[e.get("key")], e.get("key")))
	case "NodeLabel": // yEd's
		e.give(g.inner("node"), "label")
	case "key":
		name := cmp.Or(e.get("attr.name"), e.get("id"))
		g.names[e.get("id")] = name
		if len(e.data) > 0 && len(g.defaults) < maxDepth {
			g.defaults = append(g.defaults, xmlDefault{cmp.Or(e.get("for"), "all"), attribute{name, e.data[0].value}})
		}
	case "node":
		return g.addNode(e.line, e.get("id"), e.withDefaults(g.defaults))
	case "edge":
		g.edges.add(e.line, e.get("source"), e.get("target"))
		g.edges.set("weight", e.get("weight")) // not in the standard, but often written
		for _, a := range e.withDefaults(g.defaults) {
			g.edges.set(a.name, a.value)
		}
	}
	return nil
}
