package graphfile

import (
	"bufio"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// pajek reads a Pajek network, section by section.
type pajek struct {
	*builder
	section string
	cells   int // read so far in a *Matrix
}

func readPajek(b *builder, text *bufio.Reader) error {
	b.format, b.numbers.mark = "Pajek file", '.'
	p := pajek{builder: b}
	t := &table{lines: newLines(text), separator: blanks}
	err := t.each(func(r row) error {
		if err := p.read(r); err != nil {
			return errorAt(r.line, "%w", err)
		}
		return nil
	})
	if err != nil {
		return err
	}
	return p.endSection()
}

func (p *pajek) read(r row) error {
	if strings.HasPrefix(r.fields[0], "*") {
		return p.startSection(r)
	}
	switch p.section {
	case "*vertices":
		return p.vertex(r)
	case "*edges", "*arcs":
		// Drawing instructions may follow the weight, or stand in its place.
		return p.sparseListing(r.at(0), r.at(1), r.at(2))
	case "*edgeslist", "*arcslist":
		for _, other := range r.fields[1:] {
			if err := p.sparseListing(r.fields[0], other, ""); err != nil {
				return err
			}
		}
	case "*matrix":
		n := len(p.ids)
		for _, text := range r.fields {
			if p.cells == n*n {
				return fmt.Errorf("the matrix has more than %d × %[1]d entries", n)
			}
			if err := p.cell(p.cells/n, p.cells%n, text); err != nil {
				return err
			}
			p.cells++
		}
	}
	return nil
}

func (p *pajek) startSection(r row) error {
	if err := p.endSection(); err != nil {
		return err
	}
	switch p.section, p.cells = strings.ToLower(r.fields[0]), 0; p.section {
	case "*vertices":
		n, err := strconv.Atoi(r.at(1))
		if err != nil || n < 1 || p.ordered {
			return errors.New("a network has one *Vertices line, which gives their number")
		}
		return p.declareNumbered(n, 1)
	case "*matrix", "*edges", "*arcs", "*edgeslist", "*arcslist":
		// A matrix counts as one only when nothing else lists pairs.
		p.mirrored = p.section == "*matrix" && len(p.contacts) == 0 || p.mirrored && len(p.contacts) == 0
		return nil
	case "*network":
		return nil
	}
	return fmt.Errorf("the section %s is no part of a network: save the network alone, as a .net file", quote(r.fields[0]))
}

func (p *pajek) endSection() error {
	if n := len(p.ids); p.section == "*matrix" && p.cells < n*n {
		return fmt.Errorf("the matrix is cut short: it has %d of %d × %[2]d entries", p.cells, n)
	}
	return nil
}

// vertex reads: number, label, coordinates, shape, then names and values in turn.
func (p *pajek) vertex(r row) error {
	i, err := p.numbered(r.fields[0])
	if err != nil {
		return err
	}
	p.captions[i] = r.at(1)
	p.setAttribute(p.ids[i], "label", r.at(1))
	rest := r.fields[min(2, len(r.fields)):]
	for len(rest) > 0 && isNumber(rest[0]) {
		rest = rest[1:]
	}
	for rest = rest[len(rest)%2:]; len(rest) > 0; rest = rest[2:] {
		p.setAttribute(p.ids[i], rest[0], rest[1])
	}
	return nil
}

func (p *pajek) sparseListing(first, second, amount string) error {
	i, j, err := p.numberedPair(first, second)
	value := 1.0
	if err == nil && (isNumber(amount) || strings.IndexAny(amount, "0123456789+-.") == 0 || amount != "" && isMissing(amount)) {
		value, err = p.numbers.parse(amount)
	}
	if err == nil {
		p.weigh(i, j, value)
	}
	return err
}
