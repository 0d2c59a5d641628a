package sample

import (
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Network is a graph that was observed rather than drawn: named nodes, and what
// is listed of their pairs. Its size follows the number of listings. Nothing
// changes a Network once it is made, so it is safe for concurrent use.
type Network struct {
	Names []string
	// Declared marks the nodes that belong to the graph even with no contact. It may be nil.
	Declared []bool
	// Contacts are sorted by I, J, Snapshot and then Value.
	Contacts []Contact
	// Snapshots are in order of time, and nil when the graph has no times.
	Snapshots []Snapshot
	Values    Values
	// Categories names the labels when they are words. A Value is then an index into it.
	Categories []string
	// Complete says that the pairs not listed were seen to be 0, as in a matrix.
	Complete bool
}

// Contact is a listing of the pair I < J.
type Contact struct {
	I, J     uint16
	Snapshot uint16
	Repeats  uint16  // how many more listings are just like it
	Value    float64 // NaN says that the pair is unobserved
}

// Observed reports whether the contact has a value.
func (c Contact) Observed() bool { return !math.IsNaN(c.Value) }

// Snapshot holds the times of a snapshot's first and last contact, as text.
type Snapshot struct{ First, Last string }

// Values says what the values of a Network's contacts are.
type Values int

// The kinds of value.
const (
	Unweighted Values = iota // all 1
	Weighted                 // amounts
	Labelled                 // categories or signs
)

// Nodes returns the number of nodes.
func (g *Network) Nodes() int { return len(g.Names) }

// T returns the number of snapshots, which is 1 for a graph with no times.
func (g *Network) T() int { return max(1, len(g.Snapshots)) }

// Pairs yields the contacts of each listed pair in turn.
func (g *Network) Pairs() iter.Seq[[]Contact] {
	return func(yield func([]Contact) bool) {
		for rest := g.Contacts; len(rest) > 0; {
			end := 1
			for end < len(rest) && rest[end].I == rest[0].I && rest[end].J == rest[0].J {
				end++
			}
			if !yield(rest[:end]) {
				return
			}
			rest = rest[end:]
		}
	}
}

// CountPairs returns the number of distinct pairs listed with a value.
func (g *Network) CountPairs() int {
	count := 0
	for contacts := range g.Pairs() {
		if slices.ContainsFunc(contacts, Contact.Observed) {
			count++
		}
	}
	return count
}

// Between returns the graph of the snapshots first to last, inclusive, and the
// index in g of each of its nodes. Nodes with no contact in that time leave,
// unless they are Declared.
func (g *Network) Between(first, last int) (part *Network, nodes []int) {
	keep := make([]bool, g.Nodes())
	copy(keep, g.Declared)
	within := func(c Contact) bool { return first <= int(c.Snapshot) && int(c.Snapshot) <= last }
	for _, c := range g.Contacts {
		if within(c) {
			keep[c.I], keep[c.J] = true, true
		}
	}
	return g.restrict(func(node int) bool { return keep[node] }, within)
}

// Among returns the graph on the nodes that keep accepts, and the index in g of
// each of its nodes.
func (g *Network) Among(keep func(node int) bool) (part *Network, nodes []int) {
	return g.restrict(keep, func(Contact) bool { return true })
}

// restrict keeps some nodes and some of their contacts, and drops the snapshots left empty.
func (g *Network) restrict(keepNode func(int) bool, keepContact func(Contact) bool) (*Network, []int) {
	part := &Network{Values: g.Values, Categories: g.Categories, Complete: g.Complete}
	var nodes []int
	index := make([]int, g.Nodes())
	for i, name := range g.Names {
		if index[i] = -1; keepNode(i) {
			index[i], nodes = len(nodes), append(nodes, i)
			part.Names = append(part.Names, name)
			part.Declared = append(part.Declared, g.Declared != nil && g.Declared[i])
		}
	}
	used := make([]bool, g.T())
	for _, c := range g.Contacts {
		if i, j := index[c.I], index[c.J]; i >= 0 && j >= 0 && keepContact(c) {
			part.Contacts = append(part.Contacts, Contact{uint16(i), uint16(j), c.Snapshot, c.Repeats, c.Value})
			used[c.Snapshot] = true
		}
	}
	renumbered := make([]uint16, g.T())
	for t, snapshot := range g.Snapshots {
		if used[t] {
			renumbered[t], part.Snapshots = uint16(len(part.Snapshots)), append(part.Snapshots, snapshot)
		}
	}
	for k, c := range part.Contacts {
		part.Contacts[k].Snapshot = renumbered[c.Snapshot]
	}
	return part, nodes
}

// Printable returns a name from a user's file with every character that could
// move a terminal's cursor, or reorder its text, spelt out as in Go: \x1b.
func Printable(name string) string {
	var out strings.Builder
	for _, r := range name {
		if unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}
