package graphfile

import (
	"bufio"
	"cmp"
	"errors"
	"html"
	"regexp"
	"strings"
)

// gml reads the Graph Modelling Language: keys, each with a value or a list in brackets.
type gml struct {
	*builder
	lines  *lines
	line   line // what is left of the current line
	edges  *edgeTable
	graphs int
}

func readGML(b *builder, text *bufio.Reader) error {
	b.format = "GML file"
	g := gml{builder: b, lines: newLines(text), edges: newEdgeTable()}
	_, err := g.list(nil)
	if err = cmp.Or(g.lines.err, err); err != nil {
		return err
	}
	return b.addEdges(g.edges)
}

// list reads the entries of the list at path, and returns those that are not lists.
func (g *gml) list(path []string) (entries []attribute, err error) {
	start := g.line.number
	if len(path) > maxDepth {
		return nil, errorAt(start, "%w", errTooDeep)
	}
	for {
		name, err := g.token()
		switch {
		case err != nil:
			return nil, err
		case name == "" && len(path) > 0:
			return nil, errorAt(start, "the file ends before this [ is closed")
		case name == "" || name == "]" && len(path) > 0:
			return entries, nil
		case strings.ContainsAny(name[:1], `[]"`):
			return nil, errorAt(g.line.number, "%s where a key should be", quote(name))
		}
		switch value, err := g.token(); {
		case err != nil:
			return nil, err
		case value == "" || value == "]":
			return nil, errorAt(g.line.number, "the key %s has no value", quote(name))
		case value == "[":
			if err := g.sublist(append(path, strings.ToLower(name))); err != nil {
				return nil, err
			}
		case len(path) == 2:
			entries = append(entries, attribute{name, gmlText(value)})
		}
	}
}

func (g *gml) sublist(path []string) error {
	line := g.line.number
	entries, err := g.list(path)
	if err != nil || path[0] != "graph" || len(path) > 2 {
		return err
	}
	switch path[len(path)-1] {
	case "graph":
		g.graphs++
		if g.graphs > 1 {
			return errorAt(line, "%w", errSecondGraph)
		}
	case "node":
		return g.addNode(line, valueOf(entries, "id"), entries)
	case "edge":
		g.edges.add(line, valueOf(entries, "source"), valueOf(entries, "target"))
		for _, a := range entries {
			if a.name != "source" && a.name != "target" {
				g.edges.set(a.name, a.value)
			}
		}
	}
	return nil
}

func valueOf(entries []attribute, name string) (value string) {
	for _, a := range entries {
		if a.name == name {
			value = a.value
		}
	}
	return value
}

var errSecondGraph = errors.New("a second graph: put each in a file of its own")

// token returns the next bracket, word or string with its quotes, or "" at the end.
func (g *gml) token() (string, error) {
	for {
		g.line.text = strings.TrimSpace(g.line.text)
		if g.line.text != "" && g.line.text[0] != '#' {
			break
		}
		next, ok := g.lines.next()
		if !ok {
			return "", nil
		}
		g.line = next
	}
	text := g.line.text
	if text[0] == '"' {
		return g.quotation()
	}
	end := strings.IndexAny(text, " \t[]\"")
	if end < 0 {
		end = len(text)
	}
	end = max(end, 1)
	g.line.text = text[end:]
	return text[:end], nil
}

// quotation reads a string, which may run over several lines.
func (g *gml) quotation() (string, error) {
	start, rest, text := g.line.number, g.line.text[1:], []byte{'"'}
	for ok := true; ok && len(text) < maxLine; rest = g.line.text {
		if inside, after, closed := strings.Cut(rest, `"`); closed {
			g.line.text = after
			return string(text) + inside + `"`, nil
		}
		text = append(append(text, rest...), ' ')
		g.line, ok = g.lines.next()
	}
	return "", errorAt(start, "a quotation mark opens here and is never closed")
}

// entity needs its semicolon, since files such as football.gml have a raw & in a name.
var entity = regexp.MustCompile(`&#?\w+;`)

func gmlText(value string) string {
	value = strings.TrimSpace(strings.Trim(value, `"`))
	if !strings.Contains(value, "&") {
		return value
	}
	return entity.ReplaceAllStringFunc(value, html.UnescapeString)
}
