package fit

import (
	"iter"
	"math"
	"slices"

	"github.com/planted-explorer/planted/sample"
)

// graph is a Network and the meaning of what it leaves out.
type graph struct {
	*sample.Network
	absent bool
}

// eachPair visits every pair i < j, with its contacts if it has any.
func (g graph) eachPair(visit func(i, j int, contacts []sample.Contact)) {
	i, j := 0, 1
	step := func(contacts []sample.Contact) {
		visit(i, j, contacts)
		if j++; j == g.Nodes() {
			i, j = i+1, i+2
		}
	}
	for contacts := range g.Pairs() {
		for i != int(contacts[0].I) || j != int(contacts[0].J) {
			step(nil)
		}
		step(contacts)
	}
	for j < g.Nodes() {
		step(nil)
	}
}

// snapshots yields each snapshot in which a pair is listed, with its largest
// value there, which is NaN if it is listed as unobserved.
func snapshots(contacts []sample.Contact) iter.Seq2[int, float64] {
	return func(yield func(int, float64) bool) {
		for k, c := range contacts {
			last := k+1 == len(contacts) || contacts[k+1].Snapshot != c.Snapshot
			if last && !yield(int(c.Snapshot), c.Value) {
				return
			}
		}
	}
}

// sums adds up a pair's snapshots.
type sums struct {
	seen, linked   float64 // the snapshots in which it is observed, and above 0
	unlisted       float64 // those of seen in which it is absent
	total, squares float64 // of its values
}

func (g graph) sum(contacts []sample.Contact) (s sums) {
	listed := 0
	for _, value := range snapshots(contacts) {
		if listed++; math.IsNaN(value) {
			continue
		}
		s.seen, s.total, s.squares = s.seen+1, s.total+value, s.squares+value*value
		if value > 0 {
			s.linked++
		}
	}
	if g.absent {
		s.unlisted = float64(g.T() - listed)
		s.seen += s.unlisted
	}
	return s
}

// observed reports whether anything is known of a pair.
func (g graph) observed(contacts []sample.Contact) bool {
	if contacts == nil {
		return g.absent
	}
	return g.sum(contacts).seen > 0
}

// Evidence returns what a graph shows of each pair i ≠ j, as the fit reads it:
// the number of snapshots with a link, for a fit that counts them, and
// otherwise the mean value. It is NaN for an unobserved pair, and one past the last
// of the Categories for an absent one. The options must be resolved.
func Evidence(network *sample.Network, o Options) func(i, j int) float64 {
	g := graph{network, o.Unlisted == Absent}
	of := func(contacts []sample.Contact) float64 {
		switch s := g.sum(contacts); {
		case s.seen == 0:
			return math.NaN()
		case o.Kind == Union:
			return min(s.linked, 1)
		case o.Kind == Degree:
			return g.amount(s)
		case o.Kind.countsLinks():
			return s.linked
		case g.Categories != nil && s.unlisted == s.seen:
			return float64(len(g.Categories))
		case g.Categories != nil:
			return s.total / (s.seen - s.unlisted)
		default:
			return s.total / s.seen
		}
	}
	partners, values := make([][]uint16, g.Nodes()), make([][]float64, g.Nodes())
	for contacts := range g.Pairs() {
		i := contacts[0].I
		partners[i], values[i] = append(partners[i], contacts[0].J), append(values[i], of(contacts))
	}
	unlisted := of(nil)
	return func(i, j int) float64 {
		i, j = min(i, j), max(i, j)
		if at, found := slices.BinarySearch(partners[i], uint16(j)); found {
			return values[i][at]
		}
		return unlisted
	}
}
