package graphfile

import (
	"math"
	"slices"

	"github.com/planted-explorer/planted/sample"
)

// pairTally counts what became of the pairs.
type pairTally struct {
	observed, hidden int
	uneven           int // in a matrix, with two different cells
	joined           int // listings that --repeats took into another
}

// isSimple reports whether a pair's only link has nothing to settle.
func (b *builder) isSimple(link sample.Link) bool {
	if b.mirrored {
		return link.Observed() && link.Repeats == 1 && b.options.Repeats != "sum"
	}
	return link.Observed() && link.Repeats == 0
}

// settle returns what is kept of one pair's links.
func (b *builder) settle(pair []sample.Link, tally *pairTally) []sample.Link {
	if b.mirrored {
		pair = b.joinMirrors(pair, tally)
	}
	if b.options.Repeats != "" {
		pair = b.joinRepeats(pair, tally)
	}
	conflict := false
	for k, link := range pair {
		again := k > 0 && link.Snapshot == pair[k-1].Snapshot
		conflict = conflict || again && pair[k-1].Observed() && link.Value != pair[k-1].Value
		b.repeats += int(link.Repeats)
		if again && !b.mirrored {
			b.repeats++
		}
	}
	if conflict {
		b.conflicts++
	}
	if slices.ContainsFunc(pair, sample.Link.Observed) {
		tally.observed++
	} else if len(pair) > 0 {
		tally.hidden++
	}
	return pair
}

// joinMirrors turns the two cells of a pair in a matrix into one listing, or two where
// they differ or are to be added up. A pair is unobserved only if both cells say so.
func (b *builder) joinMirrors(cells []sample.Link, tally *pairTally) []sample.Link {
	if cells[0].Repeats > 0 {
		if b.options.Repeats != "sum" {
			cells[0].Repeats = 0
		}
		return cells
	}
	if cells[0].Observed() {
		tally.uneven++
	}
	return slices.DeleteFunc(cells, func(cell sample.Link) bool { return !cell.Observed() })
}

// joinRepeats leaves one link for each snapshot, with the sum or the largest of its values.
func (b *builder) joinRepeats(pair []sample.Link, tally *pairTally) []sample.Link {
	kept, sum := pair[:0], b.options.Repeats == "sum"
	for _, link := range pair {
		tally.joined += int(link.Repeats)
		if sum {
			link.Value *= float64(link.Repeats) + 1
		}
		link.Repeats = 0
		last := len(kept) - 1
		if last < 0 || kept[last].Snapshot != link.Snapshot {
			kept = append(kept, link)
			continue
		}
		tally.joined++
		// The values rise, after those that are unobserved.
		if sum && kept[last].Observed() && !math.IsInf(link.Value, 0) {
			link.Value += kept[last].Value
		}
		kept[last] = link
	}
	return kept
}

func (b *builder) noteTally(tally pairTally) {
	if tally.uneven > 0 {
		b.note("not symmetric in %s", count(tally.uneven, "pair"))
	}
	switch {
	case tally.joined == 0:
	case b.options.Repeats == "sum":
		b.note("added up %s", count(tally.joined, "repeated listing"))
	default:
		b.note("kept the largest weight, past %s", count(tally.joined, "repeated listing"))
	}
	if tally.hidden > 0 {
		b.note("%s unobserved", count(tally.hidden, "pair"))
	}
}
