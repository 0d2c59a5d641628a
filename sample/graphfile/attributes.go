package graphfile

import (
	"cmp"
	"slices"
	"strings"

	"github.com/planted-explorer/planted/sample"
)

// edge is a pair from a format that gives each its own attributes. Which of
// them to use is known only when all are read.
type edge struct {
	line           int
	source, target string
	attributes     []attribute // those that may have a role
}

type attribute struct{ name, value string }

func (e *edge) set(name, value string) {
	name = key(name)
	for _, words := range roleWords {
		if at := slices.Index(words, name); at >= 0 && value != "" {
			e.attributes = append(e.attributes, attribute{words[at], value})
		}
	}
}

// get returns the last value set for a name, or "".
func (e *edge) get(name string) string {
	for _, a := range slices.Backward(e.attributes) {
		if a.name == name {
			return a.value
		}
	}
	return ""
}

// findAttribute returns the surest name that some edge has for a role, and each edge's value for it.
func findAttribute(edges []edge, r role) (name string, values []string) {
	for _, name := range roleWords[r] {
		if slices.ContainsFunc(edges, func(e edge) bool { return e.get(name) != "" }) {
			for _, e := range edges {
				values = append(values, e.get(name))
			}
			return name, values
		}
	}
	return "", nil
}

// addEdges picks the attributes that give the edges' values and times, and adds
// the edges. In a format that declares its nodes they may join no others.
func (b *builder) addEdges(edges []edge) error {
	used := []string{"source", "target"}
	use := func(name string, r role) {
		if name != string(r) {
			name = quote(name) + " as " + string(r)
		}
		used = append(used, name)
	}
	kind := sample.Unweighted
	weightName, values := findAttribute(edges, weight)
	// Drawing programs use "label" for captions, which are many, or on few edges.
	labelName, labels := findAttribute(edges, label)
	kinds := distinct(labels)
	switch {
	case labelName == "sign" && (values == nil || !b.options.PreferWeight),
		values == nil && len(kinds) > 1 && len(kinds) <= 12 && len(kinds) < len(edges) && !kinds[""]:
		kind, values = sample.Labelled, labels
		use(labelName, label)
	case values != nil:
		kind = sample.Weighted
		use(weightName, weight)
	}
	timeName, times := findAttribute(edges, moment)
	if slices.Contains(times, "") {
		b.note("ignored %s, which some edges lack", quote(timeName))
		times = nil
	} else if times != nil {
		use(timeName, moment)
	}
	b.columns, b.numbers.mark = strings.Join(used, ", "), '.'
	if err := b.expect(kind, values, times); err != nil {
		return err
	}

	unweighted := 0
	for k, e := range edges {
		l := listing{e.source, e.target, row{fields: values}.at(k), row{fields: times}.at(k)}
		if kind == sample.Weighted && l.value == "" {
			l.value = "1"
			unweighted++
		}
		for _, id := range []string{e.source, e.target} {
			if b.ordered && id != "" && !b.has(id) {
				return errorAt(e.line, "an edge joins %s, which is not among the file's nodes", quote(id))
			}
		}
		if err := b.add(l); err != nil {
			return errorAt(e.line, "%w", err)
		}
	}
	if unweighted > 0 {
		b.note("gave weight 1 to %s with none", count(unweighted, "edge"))
	}
	return nil
}

// addNode declares a node with its attributes, of which a label or name is its caption.
func (b *builder) addNode(line int, id string, attributes []attribute) error {
	captions := map[string]string{}
	for _, a := range attributes {
		b.setAttribute(id, a.name, a.value)
		captions[key(a.name)] = a.value
	}
	if err := b.declare(id, cmp.Or(captions["name"], captions["label"])); err != nil {
		return errorAt(line, "%w", err)
	}
	return nil
}
