package graphfile

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/planted-explorer/planted/sample"
)

// finish puts nodes, snapshots and categories in an order that does not depend
// on the order of the file's rows.
func (b *builder) finish() (*File, error) {
	g := &sample.Network{Values: b.values, Complete: b.mirrored}
	nodes := b.orderNodes(g)
	var snapshots []uint16
	g.Snapshots, snapshots = b.clock.order()
	g.Categories = slices.SortedFunc(maps.Keys(b.categories), compareNatural)
	if b.categories != nil {
		b.note("the labels are words: %s", some(g.Categories))
		b.noteLookalikes(g.Categories, "labels", "labels")
	}
	categories := make([]float64, len(g.Categories))
	for rank, name := range g.Categories {
		categories[b.categories[name]] = float64(rank)
	}
	for k := range b.contacts {
		c := &b.contacts[k]
		c.I, c.J, c.Snapshot = min(nodes[c.I], nodes[c.J]), max(nodes[c.I], nodes[c.J]), snapshots[c.Snapshot]
		if b.categories != nil && c.Observed() {
			c.Value = categories[int(c.Value)]
		}
	}
	b.merge()
	if g.Contacts = b.contacts; b.mirrored {
		b.joinMirrors(g)
	}
	if !slices.ContainsFunc(g.Contacts, sample.Contact.Observed) {
		if b.outside > 0 {
			return nil, fmt.Errorf("no pairs between --from and --to: the times run from %s", b.clock.span())
		}
		return nil, errNoPairs
	}
	b.countRepeats(g)
	if b.outside > 0 {
		b.note("left out %s outside the range of time", count(b.outside, "row"))
	}
	file := b.File
	file.Network = g
	return &file, nil
}

// orderNodes names the nodes of g, and returns the new index of each.
func (b *builder) orderNodes(g *sample.Network) []uint16 {
	ids := b.ids
	if !b.ordered {
		ids = slices.SortedFunc(slices.Values(ids), compareNatural)
	}
	moved := make([]uint16, len(ids))
	for rank, id := range ids {
		i := b.index[id]
		moved[i] = uint16(rank)
		g.Names, g.Declared = append(g.Names, cmp.Or(b.captions[i], id)), append(g.Declared, b.declared[i])
	}
	if len(distinct(g.Names)) < len(ids) {
		g.Names = ids
		b.note("the nodes' labels repeat, so they go by their ids")
	}
	b.noteLookalikes(ids, "ids", "nodes")
	if at := slices.IndexFunc(ids, func(id string) bool { return isMissing(id) || spreadsheetError.MatchString(id) }); at >= 0 {
		b.note("%s was read as a node's name", quote(ids[at]))
	}
	b.ids = ids
	return moved
}

// noteLookalikes points out names that were probably meant to be one.
func (b *builder) noteLookalikes(names []string, what, things string) {
	if pair := lookalikes(names); pair != "" {
		b.note("%s are text, so %s are two %s", what, pair, things)
	}
}

// lookalikes quotes two names that differ only in case, spacing, a final stop or
// the spelling of a number, if there are any.
func lookalikes(names []string) string {
	const exactDigits = 15
	seen := map[string]string{}
	for _, name := range names {
		plain := strings.TrimSuffix(strings.Join(strings.Fields(strings.ToLower(norm.NFKC.String(name))), " "), ".")
		if v, ok := plainNumber(plain); ok && len(plain) <= exactDigits {
			plain = fmt.Sprint(v)
		}
		if other, ok := seen[plain]; ok {
			return quote(other) + " and " + quote(name)
		}
		seen[plain] = name
	}
	return ""
}

// joinMirrors turns the two cells of each pair in a matrix into one listing,
// or two where they differ. A pair is unobserved only if both cells say so.
func (b *builder) joinMirrors(g *sample.Network) {
	kept, uneven := g.Contacts[:0], 0
	for cells := range g.Pairs() {
		even := cells[0].Repeats > 0
		if !even && cells[0].Observed() {
			uneven++
		}
		for _, c := range cells {
			if c.Repeats = 0; even || c.Observed() {
				kept = append(kept, c)
			}
		}
	}
	if g.Contacts = kept; uneven > 0 {
		b.note("not symmetric in %s", count(uneven, "pair"))
	}
}

func (b *builder) countRepeats(g *sample.Network) {
	hidden := 0
	for contacts := range g.Pairs() {
		conflict := false
		for k, c := range contacts {
			b.repeats += int(c.Repeats)
			if k > 0 && c.Snapshot == contacts[k-1].Snapshot {
				b.repeats++
				conflict = conflict || contacts[k-1].Observed() && c.Value != contacts[k-1].Value
			}
		}
		if conflict {
			b.conflicts++
		}
		if !slices.ContainsFunc(contacts, sample.Contact.Observed) {
			hidden++
		}
	}
	if b.mirrored {
		b.repeats = 0
	}
	if hidden > 0 {
		b.note("%s unobserved", count(hidden, "pair"))
	}
}

func distinct(values []string) map[string]bool {
	set := map[string]bool{}
	for _, v := range values {
		set[v] = true
	}
	return set
}

// compareNatural orders text with its runs of digits taken as numbers.
func compareNatural(a, b string) int {
	const digits = "0123456789"
	for x, y := a, b; x != "" || y != ""; {
		restX, restY := strings.TrimLeft(x, digits), strings.TrimLeft(y, digits)
		if restX == x || restY == y {
			if order := strings.Compare(x[:min(1, len(x))], y[:min(1, len(y))]); order != 0 {
				return order
			}
			x, y = x[1:], y[1:]
			continue
		}
		m, n := strings.TrimLeft(x[:len(x)-len(restX)], "0"), strings.TrimLeft(y[:len(y)-len(restY)], "0")
		if order := cmp.Or(cmp.Compare(len(m), len(n)), strings.Compare(m, n)); order != 0 {
			return order
		}
		x, y = restX, restY
	}
	return strings.Compare(a, b)
}
