package graphfile

import (
	"bufio"
	"cmp"
	"errors"
	"slices"
	"strings"
)

// gexf reads GEXF, Gephi's format.
type gexf struct {
	*builder
	xmlFile
	titles   map[[2]string]string // of the attributes, by class and id
	defaults []xmlDefault
	edges    *edgeTable
}

var errSpans = errors.New("the edges hold from a start to an end, and a contact has one time: " +
	"date each by its start with --columns time=start (adding weight=weight to keep weights), or leave the times out with --columns source,target")

func readGEXF(b *builder, text *bufio.Reader) error {
	b.format = "GEXF file"
	g := gexf{builder: b, xmlFile: xmlFile{root: "GEXF"}, titles: map[[2]string]string{}, edges: newEdgeTable()}
	g.edges.silent = true
	g.edges.pressing = map[string]error{
		"start": errSpans, "end": errSpans, "startopen": errSpans, "endopen": errSpans, "timestamps": errLists, "intervals": errLists,
	}
	if err := g.read(text, g.end); err != nil {
		return err
	}
	return b.addEdges(g.edges)
}

var errLists = errors.New("the edges have lists of times: export them as spells, or leave the times out with --columns source,target")

// timesOf returns an element's attributes that say when it holds.
func timesOf(e *element) (times []attribute) {
	for _, name := range []string{"timestamp", "start", "end", "startopen", "endopen", "timestamps", "intervals"} {
		if value := e.get(name); value != "" {
			times = append(times, attribute{name, value})
		}
	}
	return times
}

func (g *gexf) end(e *element) error {
	owner := g.inner("node", "edge")
	switch e.Name.Local {
	case "default":
		e.give(g.inner("attribute"), "default")
	case "attribute":
		class := "node"
		if list := g.inner("attributes"); list != nil {
			class = list.get("class")
		}
		title := cmp.Or(e.get("title"), e.get("id"))
		g.titles[[2]string{class, e.get("id")}] = title
		if len(e.data) > 0 && len(g.defaults) < maxDepth {
			g.defaults = append(g.defaults, xmlDefault{class, attribute{title, e.data[0].value}})
		}
	case "attvalue":
		if owner != nil {
			id := cmp.Or(e.get("for"), e.get("id"))
			owner.hold(timesOf(e), attribute{cmp.Or(g.titles[[2]string{owner.Name.Local, id}], id), strings.TrimSpace(e.get("value"))})
		}
	case "spell":
		if owner != nil {
			owner.hold(timesOf(e))
		}
	case "node":
		return g.addNode(e.line, e.get("id"), append([]attribute{{"label", e.get("label")}}, e.withDefaults(g.defaults)...))
	case "edge":
		g.addEdge(e)
	}
	return nil
}

// hold records that a node or edge has some values, always or at a time.
func (e *element) hold(when []attribute, values ...attribute) {
	if when == nil || e.Name.Local == "node" {
		e.data = append(e.data, values...)
		return
	}
	at := slices.IndexFunc(e.spells, func(spell []attribute) bool { return len(spell) >= len(when) && slices.Equal(spell[:len(when)], when) })
	if at < 0 {
		e.spells = append(e.spells, append(when, values...))
		return
	}
	e.spells[at] = append(e.spells[at], values...)
}

// addEdge lists an edge once for each time that it holds.
func (g *gexf) addEdge(e *element) {
	if e.spells == nil {
		e.spells = [][]attribute{timesOf(e)}
	}
	own := []attribute{{"weight", e.get("weight")}, {"label", e.get("label")}, {"kind", e.get("kind")}}
	for _, spell := range e.spells {
		g.edges.add(e.line, e.get("source"), e.get("target"))
		for _, a := range slices.Concat(own, e.withDefaults(g.defaults), spell) {
			if a.name != "networkx_key" { // which only numbers parallel edges
				g.edges.set(a.name, a.value)
			}
		}
	}
}
