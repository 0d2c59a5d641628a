package graphfile

import (
	"bufio"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding/htmlindex"
)

// graphML reads GraphML as a stream, element by element.
type graphML struct {
	*builder
	keys   []graphKey
	names  map[string]string // of the keys, by id
	open   []*element
	edges  []edge
	graphs int
}

// graphKey declares an attribute of nodes or edges.
type graphKey struct{ name, owner, fallback string }

// element is an XML element that has not yet ended.
type element struct {
	xml.StartElement
	line int
	text []byte
	data []attribute
}

func (e *element) get(name string) string {
	for _, a := range e.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

func readGraphML(b *builder, text *bufio.Reader) error {
	b.format = "GraphML file"
	// XML needs no line ends, so the limit on a line holds for each tag and each run of text.
	budget := &io.LimitedReader{R: text}
	decoder := xml.NewDecoder(budget)
	decoder.CharsetReader = func(name string, r io.Reader) (io.Reader, error) {
		if strings.HasPrefix(strings.ToLower(name), "utf-16") {
			return r, nil // decoded by its byte-order mark
		}
		charset, err := htmlindex.Get(name)
		if err != nil {
			return nil, err
		}
		return charset.NewDecoder().Reader(r), nil
	}
	g := graphML{builder: b, names: map[string]string{}}
	for {
		budget.N = maxLine
		token, err := decoder.Token()
		line, _ := decoder.InputPos()
		var syntax *xml.SyntaxError
		switch {
		case budget.N == 0:
			return errorAt(line, "a tag or text longer than 1 MiB: export the graph without embedded pictures, or as an edge list")
		case errors.Is(err, io.EOF):
			return b.addEdges(g.edges)
		case errors.As(err, &syntax):
			return errorAt(syntax.Line, "broken XML: %q", syntax.Msg)
		case err != nil:
			return err
		}
		if err := g.take(token, line); err != nil {
			return err
		}
	}
}

func (g *graphML) take(token xml.Token, line int) error {
	switch token := token.(type) {
	case xml.StartElement:
		switch name := token.Name.Local; {
		case len(g.open) == maxDepth:
			return errorAt(line, "%w", errTooDeep)
		case len(g.open) == 0 && name != "graphml":
			return errorAt(line, "this XML is %s, not GraphML: export the graph as GraphML or an edge list", quote(name))
		case name == "hyperedge":
			return errorAt(line, "a hyperedge: only pairs can be clustered")
		case len(g.open) == 1 && name == "graph":
			if g.graphs++; g.graphs > 1 {
				return errorAt(line, "%w", errSecondGraph)
			}
		}
		g.open = append(g.open, &element{StartElement: token, line: line})
	case xml.CharData:
		if e := g.inner(); e != nil && len(e.text) < maxLine {
			e.text = append(e.text, token...)
		}
	case xml.EndElement:
		e := g.inner()
		g.open = g.open[:len(g.open)-1]
		return g.end(e)
	}
	return nil
}

// inner returns the innermost open element, or the innermost of those named.
func (g *graphML) inner(names ...string) *element {
	for _, e := range slices.Backward(g.open) {
		if names == nil || slices.Contains(names, e.Name.Local) {
			return e
		}
	}
	return nil
}

func (g *graphML) end(e *element) error {
	give := func(owner *element, name string) {
		if text := strings.TrimSpace(string(e.text)); owner != nil && text != "" {
			owner.data = append(owner.data, attribute{name, text})
		}
	}
	switch e.Name.Local {
	case "default":
		give(g.inner("key"), "default")
	case "data":
		give(g.inner("node", "edge", "graph"), cmp.Or(g.names[e.get("key")], e.get("key")))
	case "NodeLabel": // yEd's
		give(g.inner("node"), "label")
	case "key":
		name := cmp.Or(e.get("attr.name"), e.get("id"))
		g.names[e.get("id")] = name
		if len(e.data) > 0 && len(g.keys) < maxDepth {
			g.keys = append(g.keys, graphKey{name, cmp.Or(e.get("for"), "all"), e.data[0].value})
		}
	case "node":
		return g.addNode(e.line, e.get("id"), g.withDefaults(e))
	case "edge":
		one := edge{line: e.line, source: e.get("source"), target: e.get("target")}
		one.set("weight", e.get("weight")) // not in the standard, but often written
		for _, a := range g.withDefaults(e) {
			one.set(a.name, a.value)
		}
		g.edges = append(g.edges, one)
	}
	return nil
}

// withDefaults returns an element's data after the defaults that they override.
func (g *graphML) withDefaults(e *element) []attribute {
	var data []attribute
	for _, k := range g.keys {
		if k.owner == "all" || k.owner == e.Name.Local {
			data = append(data, attribute{k.name, k.fallback})
		}
	}
	return append(data, e.data...)
}
