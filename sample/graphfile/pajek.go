package graphfile

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/planted-explorer/planted/sample"
)

// pajek reads a Pajek network, section by section. To --columns its edges have
// a weight, and perhaps a time and a relation.
type pajek struct {
	*builder
	edges    *edgeTable
	section  string
	rows     int // the vertices of the first mode, in a two-mode network
	cells    int // read so far in a *Matrix
	matrices int
	lists    int // rows read in other sections of edges

	relation  string            // the number of the section's
	named     map[string]string // the relations, by number
	relations index             // those that have an edge

	first, last int // the times that are named
}

func readPajek(b *builder, text *bufio.Reader) error {
	b.format, b.numbers.mark = "Pajek file", '.'
	p := pajek{builder: b, edges: newEdgeTable(), named: map[string]string{}, first: math.MaxInt, last: math.MinInt}
	t := &table{lines: newLines(text), separator: blanks}
	err := t.each(func(r row) error {
		if p.section == "" && !strings.HasPrefix(r.fields[0], "*") {
			t.skipped.titles++
			t.skipped.title = cmp.Or(t.skipped.title, strings.Join(r.fields, " "))
			return nil
		}
		if err := p.read(r); err != nil {
			return errorAt(r.line, "%w", err)
		}
		return nil
	})
	if err = cmp.Or(err, p.endSection()); err != nil {
		return err
	}
	if b.options.Bipartite && p.rows > 0 {
		if err := b.partNodes(func(i int, _ string) bool { return i >= p.rows }); err != nil {
			return err
		}
	}
	if p.relations.len() > 1 {
		p.edges.pressing = map[string]error{"relation": fmt.Errorf("the edges are of several relations (%s): tell them apart with "+
			"--columns label=relation, or take them as one with --columns weight=weight", some(p.relations.names))}
	}
	if p.first <= p.last {
		p.edges.spread = p.spread
	}
	b.complete = p.matrices == 1 && p.lists == 0 && (p.rows == 0 || b.options.Bipartite)
	b.mirrored = b.complete && !b.options.Bipartite
	if err := b.addEdges(p.edges); err != nil {
		return err
	}
	if b.values == sample.Weighted && all(b.listings.values, func(v float64) bool { return v == 1 || math.IsNaN(v) }) {
		b.values = sample.Unweighted
	}
	b.noteSkipped(t)
	return nil
}

func (p *pajek) read(r row) error {
	if strings.HasPrefix(r.fields[0], "*") {
		return p.startSection(r)
	}
	relation := p.relation
	if number, own := strings.CutSuffix(r.fields[0], ":"); own && len(r.fields) > 1 {
		relation, r.fields = number, r.fields[1:]
	}
	switch p.section {
	case "*vertices":
		return p.vertex(r)
	case "*edges", "*arcs":
		p.lists++
		return p.edge(r, relation)
	case "*edgeslist", "*arcslist":
		p.lists++
		for _, other := range r.fields[1:] {
			if err := p.edge(row{r.line, []string{r.fields[0], other}}, relation); err != nil {
				return err
			}
		}
	case "*matrix":
		return p.matrixRow(r)
	}
	return nil
}

func (p *pajek) startSection(r row) error {
	if err := p.endSection(); err != nil {
		return err
	}
	p.section, p.cells = strings.ToLower(r.fields[0]), 0
	switch p.section {
	case "*vertices":
		n, err := strconv.Atoi(r.at(1))
		if err != nil || n < 1 || p.sources.ordered {
			return errors.New("a network has one *Vertices line, which gives their number")
		}
		if rows, err := strconv.Atoi(r.at(2)); err == nil && 0 < rows && rows < n {
			p.rows = rows
		}
		return p.sources.declareNumbered(n, 1)
	case "*matrix":
		p.matrices++
		fallthrough
	case "*edges", "*arcs", "*edgeslist", "*arcslist":
		// *Arcs :2 "dislikes"
		p.relation = ""
		if number, name, _ := strings.Cut(strings.Join(r.fields[1:], " "), " "); strings.HasPrefix(number, ":") {
			p.relation = number[1:]
			p.named[p.relation] = cmp.Or(name, p.named[p.relation])
		}
		return nil
	case "*network":
		return nil
	}
	return fmt.Errorf("the section %s is no part of a network: save the network alone, as a .net file", quote(r.fields[0]))
}

// shape returns the size of a *Matrix, and the number of nodes before its first column's.
func (p *pajek) shape() (rows, columns, before int) {
	n := p.sources.len()
	return cmp.Or(p.rows, n), n - p.rows, p.rows
}

func (p *pajek) endSection() error {
	if rows, columns, _ := p.shape(); p.section == "*matrix" && p.cells < rows*columns {
		return fmt.Errorf("the matrix is cut short: it has %d of %d × %d entries", p.cells, rows, columns)
	}
	return nil
}

func (p *pajek) matrixRow(r row) error {
	rows, columns, before := p.shape()
	for _, text := range r.fields {
		if p.cells == rows*columns {
			return fmt.Errorf("the matrix has more than %d × %d entries", rows, columns)
		}
		if value, err := p.numbers.parse(text); err != nil || value != 0 {
			p.list(r.line, p.cells/columns, before+p.cells%columns, text, p.relation)
		}
		p.cells++
	}
	return nil
}

// vertex reads: number, label, coordinates, shape, then names and values in turn.
func (p *pajek) vertex(r row) error {
	i, err := p.sources.numbered(r.fields[0])
	if err != nil {
		return err
	}
	id := p.sources.names[i]
	p.sources.setCaption(i, r.at(1))
	p.setAttribute(id, "label", r.at(1))
	rest, _ := cutTimes(r.fields[min(2, len(r.fields)):])
	for len(rest) > 0 && isNumber(rest[0]) {
		rest = rest[1:]
	}
	for rest = rest[len(rest)%2:]; len(rest) > 0; rest = rest[2:] {
		p.setAttribute(id, rest[0], rest[1])
	}
	return nil
}

// edge reads two numbers and a weight. Drawing instructions may follow the weight, or stand in its place.
func (p *pajek) edge(r row, relation string) error {
	var times string
	r.fields, times = cutTimes(r.fields)
	i, err := p.sources.numbered(r.at(0))
	if err != nil {
		return err
	}
	j, err := p.sources.numbered(r.at(1))
	if err != nil {
		return err
	}
	amount := r.at(2)
	if !isNumber(amount) && strings.IndexAny(amount, "0123456789+-.") != 0 && (amount == "" || !isMissing(amount)) {
		amount = "1"
	}
	p.list(r.line, i, j, amount, relation)
	p.edges.set("time", times)
	return p.checkTimes(times)
}

func (p *pajek) list(line, i, j int, amount, relation string) {
	p.edges.add(line, p.sources.names[i], p.sources.names[j])
	p.edges.set("weight", amount)
	name := cmp.Or(p.named[relation], relation)
	p.edges.set("relation", name)
	p.relations.intern(name)
}

// cutTimes takes from some fields the times in brackets, such as [1-3, 7].
func cutTimes(fields []string) (rest []string, times string) {
	first := slices.IndexFunc(fields, func(field string) bool { return len(field) > 1 && field[0] == '[' && isDigit(field[1]) })
	if first < 0 {
		return fields, ""
	}
	end := first + 1
	for end < len(fields) && !strings.HasSuffix(fields[end-1], "]") {
		end++
	}
	return slices.Concat(fields[:first], fields[end:]), strings.Trim(strings.Join(fields[first:end], ""), "[]")
}

// span reads 3, 3-5 or 3-*, which runs to the last time.
func (p *pajek) span(text string) (from, to int, err error) {
	start, end, ranged := strings.Cut(text, "-")
	from, err = strconv.Atoi(start)
	switch {
	case err != nil || !ranged:
		return from, from, err
	case end == "*":
		return from, max(from, p.last), nil
	}
	to, err = strconv.Atoi(end)
	return from, to, err
}

func (p *pajek) checkTimes(times string) error {
	if times == "" {
		return nil
	}
	for text := range strings.SplitSeq(times, ",") {
		from, to, err := p.span(text)
		if err != nil || to < from || to > math.MaxInt32 {
			return fmt.Errorf("the times [%s] are not like [1-3,7,9-*]", strings.Trim(quote(times), `"`))
		}
		p.first, p.last = min(p.first, from), max(p.last, to)
	}
	if p.last-p.first >= maxSnapshots && p.options.Columns == nil {
		return errors.New("the times span more than 10,000 snapshots: leave them out with --columns weight=weight")
	}
	return nil
}

// spread returns each of the times in a checked list. An edge with none holds throughout.
func (p *pajek) spread(times string) (each []string) {
	for text := range strings.SplitSeq(cmp.Or(times, fmt.Sprint(p.first, "-*")), ",") {
		from, to, _ := p.span(text)
		for t := from; t <= to && len(each) <= maxSnapshots; t++ {
			each = append(each, strconv.Itoa(t))
		}
	}
	return each
}
