package graphfile

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/planted-explorer/planted/sample"
)

type attribute struct{ name, value string }

// edgeTable holds the edges of a format that gives each its own attributes. Which
// of them to use is known only when all are read. To --columns it is a table of
// source, target and then the attributes, in the order they first appear.
type edgeTable struct {
	columns []attributeColumn
	byName  index
	places  []int // of each name in byName among the columns
	// packed has, for each edge, its line and its values, each behind its column and length.
	packed []byte
	edges  int

	// pressing are the attributes that change what an edge means, and the error if one is left unsettled.
	pressing map[string]error
	// spread, if not nil, returns the times that the text of one stands for.
	spread func(text string) []string
	// silent says that an edge with no weight weighs 1 by the format's own rule.
	silent bool
}

type attributeColumn struct {
	name   string
	sample []string // its first values, with no value twice running
	filled int      // how many edges have it
	last   int      // the last of them, from 1
}

const mostAttributes = 1000

func newEdgeTable() *edgeTable {
	return &edgeTable{columns: []attributeColumn{{name: "source"}, {name: "target"}}}
}

// add starts an edge.
func (e *edgeTable) add(line int, source, target string) {
	e.edges++
	e.pack(0, source)
	e.packed = binary.AppendUvarint(e.packed, uint64(line))
	e.pack(1, target)
}

func (e *edgeTable) pack(column int, value string) {
	if cap(e.packed)-len(e.packed) < len(value)+3*binary.MaxVarintLen32 {
		e.packed = slices.Grow(e.packed, len(e.packed))
	}
	e.packed = binary.AppendUvarint(e.packed, uint64(column))
	e.packed = append(binary.AppendUvarint(e.packed, uint64(len(value))), value...)
}

// set gives the last edge an attribute.
func (e *edgeTable) set(name, value string) {
	const mostSampled = 10_000
	if value == "" {
		return
	}
	at := e.byName.find(name)
	if at < 0 {
		if len(e.columns) >= mostAttributes && !isRoleName(name) {
			return
		}
		name = strings.Clone(name)
		at = e.byName.add(name)
		same := slices.IndexFunc(e.columns[2:], func(c attributeColumn) bool { return strings.EqualFold(c.name, name) })
		if same < 0 {
			same = len(e.columns) - 2
			e.columns = append(e.columns, attributeColumn{name: name})
		}
		e.places = append(e.places, same+2)
	}
	c := &e.columns[e.places[at]]
	if c.last < e.edges {
		c.last = e.edges
		c.filled++
	}
	if n := len(c.sample); n == 0 || n < mostSampled && c.sample[n-1] != value {
		c.sample = append(c.sample, strings.Clone(value))
	}
	e.pack(e.places[at], value)
}

// each calls visit with every edge, as a row that lasts until it returns.
func (e *edgeTable) each(visit func(row) error) error {
	text, at := view(e.packed), 0
	number := func() int {
		v, length := binary.Uvarint(e.packed[at:])
		at += length
		return int(v)
	}
	r := row{fields: make([]string, len(e.columns))}
	for at < len(text) {
		column, length := number(), number()
		r.fields[column] = text[at : at+length]
		at += length
		if column == 0 {
			r.line = number()
		}
		if at == len(text) || text[at] == 0 {
			if err := visit(r); err != nil {
				return errorAt(r.line, "%w", err)
			}
			clear(r.fields)
		}
	}
	return nil
}

func (e *edgeTable) header() []string {
	names := make([]string, len(e.columns))
	for c := range names {
		names[c] = e.columns[c].name
	}
	return names
}

// attributeRoles picks the attributes that give the edges' values and times.
func (b *builder) attributeRoles(e *edgeTable) (roles, error) {
	header := e.header()
	if b.options.Columns != nil {
		r, err := toldRoles(b.options.Columns, header, len(header))
		if err == nil && r.of(source)+r.of(target) != 1 {
			err = fmt.Errorf("--columns: the edges have %s, in that order", some(header))
		}
		return r, err
	}
	for _, name := range header {
		if err := e.pressing[name]; err != nil {
			return nil, err
		}
	}
	r := noRoles(len(header))
	r[0], r[1] = source, target
	for _, one := range []role{weight, label, moment} {
		at := findRole(header, one)
		if at < 0 {
			continue
		}
		c := e.columns[at]
		kinds := distinct(c.sample).len()
		switch {
		case one == moment && e.spread != nil:
			r[at] = one
		case one == weight && !slices.ContainsFunc(c.sample, isNumber):
			b.note("left out %s, which holds no numbers", quote(c.name))
		case one == moment && !slices.ContainsFunc(c.sample, func(v string) bool { return isNumber(v) || likeDate.MatchString(v) }):
			b.note("left out %s, which holds no times", quote(c.name))
		case one == moment && c.filled < e.edges:
			b.note("left out %s, which some edges lack", quote(c.name))
		// Drawing programs use "label" for captions, which are many, or on few edges.
		case key(c.name) == "label" && (r.of(weight) >= 0 || kinds < 2 || kinds > 12 || kinds == e.edges || c.filled < e.edges):
		default:
			r[at] = one
		}
	}
	return r, namedColumns{header, func(c int) []string { return e.columns[c].sample }}.complete(r)
}

// addEdges adds a file's edges. In a format that declares its nodes they may join no others.
func (b *builder) addEdges(e *edgeTable) error {
	r, err := b.attributeRoles(e)
	if err != nil {
		return err
	}
	l := b.useRoles(r, e.header())
	declared := b.sources.ordered
	if err := b.partDeclared(e); err != nil {
		return err
	}
	var values, times []string
	if l.value >= 0 {
		values = e.columns[l.value].sample
	}
	if l.times != nil {
		times = e.sampleTimes(l)
	}
	b.numbers.mark = '.'
	if err := b.expect(l.kind, values, times, l.timeName); err != nil {
		return err
	}
	unweighted := 0
	err = e.each(func(r row) error {
		one := listing{r.fields[l.source], r.fields[l.target], r.at(l.value), l.time(r)}
		if l.kind == sample.Weighted && one.value == "" {
			one.value = "1"
			unweighted++
		}
		if declared {
			if err := b.checkEnds(&one); err != nil {
				return err
			}
		}
		if e.spread == nil || l.times == nil {
			return b.add(&one)
		}
		for _, one.time = range e.spread(one.time) {
			if err := b.add(&one); err != nil {
				return err
			}
		}
		return cmp.Or(b.listings.short, b.ctx.Err())
	})
	if unweighted > 0 && !e.silent {
		b.note("gave weight 1 to %s with none", count(unweighted, "edge"))
	}
	return err
}

func (e *edgeTable) sampleTimes(l layout) []string {
	switch {
	case e.spread != nil:
		return e.spread("")
	case len(l.times) == 1:
		return e.columns[l.times[0]].sample
	}
	var times []string
	_ = e.each(func(r row) error { // which cannot fail
		times = append(times, l.time(r))
		return nil
	})
	return times
}

func (b *builder) setAttribute(id, name, value string) {
	if _, known := b.attributes[name]; !known {
		name = strings.Clone(name)
	}
	b.attributes[name] = append(b.attributes[name], attribute{norm.NFC.String(id), value})
}

// addNode declares a node with its attributes, of which a name or label is its caption.
func (b *builder) addNode(line int, id string, attributes []attribute) error {
	var name, label string
	for _, a := range attributes {
		b.setAttribute(id, a.name, a.value)
		switch key(a.name) {
		case "name":
			name = a.value
		case "label":
			label = a.value
		}
	}
	if err := b.sources.declare(id, cmp.Or(name, label)); err != nil {
		return errorAt(line, "%w", err)
	}
	return nil
}
