package sample

import (
	"iter"
	"math"
)

// MaxContactNodes is the most nodes that a Contact can number.
const MaxContactNodes = 1 << 16

// Link is a Contact in a Network of any size.
type Link struct {
	I, J     uint32
	Snapshot uint16
	Repeats  uint16  // how many more listings are just like it
	Value    float64 // NaN says that the pair is unobserved
}

// Observed reports whether the link has a value.
func (l Link) Observed() bool { return !math.IsNaN(l.Value) }

// Len returns the number of links.
func (g *Network) Len() int { return len(g.Contacts) + len(g.Wide) }

// Link returns the k-th link, in the order of I, J, Snapshot and then Value.
func (g *Network) Link(k int) Link {
	if g.Wide != nil {
		return g.Wide[k]
	}
	c := g.Contacts[k]
	return Link{uint32(c.I), uint32(c.J), c.Snapshot, c.Repeats, c.Value}
}

// Links yields every link in order.
func (g *Network) Links() iter.Seq[Link] {
	return func(yield func(Link) bool) {
		for k := range g.Len() {
			if !yield(g.Link(k)) {
				return
			}
		}
	}
}

// ByPair yields the links of each listed pair in turn, in a slice that it uses again for the next.
func (g *Network) ByPair() iter.Seq[[]Link] {
	return func(yield func([]Link) bool) {
		var pair []Link
		for k := range g.Len() {
			l := g.Link(k)
			if len(pair) > 0 && (l.I != pair[0].I || l.J != pair[0].J) {
				if !yield(pair) {
					return
				}
				pair = pair[:0]
			}
			pair = append(pair, l)
		}
		if len(pair) > 0 {
			yield(pair)
		}
	}
}

// Grow makes room for n more links in a Network that is being made, and has its Names.
func (g *Network) Grow(n int) {
	// Unlike slices.Grow, make need not clear memory that is fresh from the system.
	switch {
	case n == 0:
	case g.Nodes() > MaxContactNodes:
		g.Wide = append(make([]Link, 0, len(g.Wide)+n), g.Wide...)
	default:
		g.Contacts = append(make([]Contact, 0, len(g.Contacts)+n), g.Contacts...)
	}
}

// Append adds the next link in order to a Network that is being made, and has its Names.
func (g *Network) Append(l Link) {
	if g.Nodes() > MaxContactNodes {
		g.Wide = append(g.Wide, l)
	} else {
		g.Contacts = append(g.Contacts, Contact{uint16(l.I), uint16(l.J), l.Snapshot, l.Repeats, l.Value})
	}
}
