package graphfile

import (
	"bufio"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding/htmlindex"
)

// xmlFile reads XML as a stream, element by element.
type xmlFile struct {
	root   string // the format, whose name in lower case is that of the outermost element
	open   []*element
	graphs int
}

// element is an XML element that has not yet ended.
type element struct {
	xml.StartElement
	line int
	text []byte
	data []attribute
	// spells are the times when a GEXF edge holds, each with the values it has then.
	spells [][]attribute
}

func (e *element) get(name string) string {
	for _, a := range e.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// read calls end with each element as it ends.
func (x *xmlFile) read(text *bufio.Reader, end func(*element) error) error {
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
	for {
		budget.N = maxLine
		token, err := decoder.Token()
		line, _ := decoder.InputPos()
		var syntax *xml.SyntaxError
		switch {
		case budget.N == 0:
			return errorAt(line, "a tag or text longer than 1 MiB: export the graph without embedded pictures, or as an edge list")
		case errors.Is(err, io.EOF):
			return nil
		case errors.As(err, &syntax):
			return errorAt(syntax.Line, "broken XML: %q", syntax.Msg)
		case err != nil:
			return err
		}
		if err := x.take(token, line, end); err != nil {
			return err
		}
	}
}

func (x *xmlFile) take(token xml.Token, line int, end func(*element) error) error {
	switch token := token.(type) {
	case xml.StartElement:
		switch name := token.Name.Local; {
		case len(x.open) == maxDepth:
			return errorAt(line, "%w", errTooDeep)
		case len(x.open) == 0 && name != strings.ToLower(x.root):
			return errorAt(line, "this XML is %s, not %s: export the graph as GraphML, GEXF or an edge list", quote(name), x.root)
		case name == "hyperedge":
			return errorAt(line, "a hyperedge: only pairs can be clustered")
		case len(x.open) == 1 && name == "graph":
			x.graphs++
			if x.graphs > 1 {
				return errorAt(line, "%w", errSecondGraph)
			}
		}
		x.open = append(x.open, &element{StartElement: token, line: line})
	case xml.CharData:
		if e := x.inner(); e != nil && len(e.text) < maxLine {
			e.text = append(e.text, token...)
		}
	case xml.EndElement:
		e := x.inner()
		x.open = x.open[:len(x.open)-1]
		return end(e)
	}
	return nil
}

// inner returns the innermost open element, or the innermost of those named.
func (x *xmlFile) inner(names ...string) *element {
	for _, e := range slices.Backward(x.open) {
		if names == nil || slices.Contains(names, e.Name.Local) {
			return e
		}
	}
	return nil
}

// give makes an element's text an attribute of its owner, if it has both.
func (e *element) give(owner *element, name string) {
	if text := strings.TrimSpace(string(e.text)); owner != nil && text != "" {
		owner.data = append(owner.data, attribute{name, text})
	}
}

// xmlDefault is the value that an attribute of nodes or edges has where none is given.
type xmlDefault struct {
	owner string
	attribute
}

// withDefaults returns an element's data after the defaults that they override.
func (e *element) withDefaults(defaults []xmlDefault) []attribute {
	var data []attribute
	for _, d := range defaults {
		if d.owner == "all" || d.owner == e.Name.Local {
			data = append(data, d.attribute)
		}
	}
	return append(data, e.data...)
}
