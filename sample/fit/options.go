package fit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/planted-explorer/planted/model"
	"github.com/planted-explorer/planted/sample"
	"github.com/planted-explorer/planted/solver"
)

// Kind names a way to read a pair's contacts as a label.
type Kind string

// The fits.
const (
	Degree      Kind = "degree"      // links are Poisson, in proportion to both nodes' degrees
	Union       Kind = "union"       // linked in any snapshot or not
	Independent Kind = "independent" // each snapshot's link is a draw of its own
	Markov      Kind = "markov"      // the links form a chain
	Labels      Kind = "labels"      // the graph's own categories or signs
	Gaussian    Kind = "gaussian"    // the graph's numbers, normal about one of two means
	Weights     Kind = "weights"     // the graph's numbers are W, and nothing is estimated
)

// Kinds returns every fit.
func Kinds() []Kind { return []Kind{Degree, Union, Independent, Markov, Labels, Gaussian, Weights} }

// Unlisted says what it means that a pair is left out of a graph.
type Unlisted string

// The meanings.
const (
	Absent     Unlisted = "absent"     // it was seen to have no link
	Unobserved Unlisted = "unobserved" // nothing is known of it
)

// Options choose a fit. The zero value picks one to suit the graph, uses no
// truth, and lets the program decide the number of clusters.
type Options struct {
	Kind     Kind
	Unlisted Unlisted
	Clusters int

	// Train estimates the laws from so many random observed pairs. TrainNodes
	// does so from the pairs between so many random nodes and the others, and
	// then leaves those nodes out. Truth gives each node's group, or −1, and is
	// read for nothing else.
	Train, TrainNodes int
	Truth             []int
	Seed              uint64

	// Tol is the relative gap at which the last solve stops. It defaults to
	// solver.DefaultTol, and past 1,500 nodes to a rough 0.3.
	Tol     float64
	Threads int
	// Progress is called from the fitting goroutine, about ten times a second.
	Progress func(Progress)
}

// On a large sparse graph nearly all of a solve goes into tightening the bound,
// long after the clusters have stopped improving. So past smallGraph nodes the
// rounds that only serve to estimate are rough, and past largeGraph all are.
const (
	roughTol               = 0.3
	smallGraph, largeGraph = 500, 1500
)

// Progress is the state of a running fit.
type Progress struct {
	Round    int     // from 1
	Fraction float64 // a guess at the share of the work done; it never falls
}

// Resolve returns o with Kind, Unlisted and Tol filled in for a graph, or says why they do not suit it.
func (o Options) Resolve(g *sample.Network) (Options, error) {
	values := valuesOf(g)
	o.Kind = cmp.Or(o.Kind, defaultKind(g, values))
	o.Unlisted = cmp.Or(o.Unlisted, o.Kind.Unlisted(g))
	n := g.Nodes() - o.TrainNodes
	if o.Tol == 0 {
		if o.Tol = solver.DefaultTol; n > largeGraph {
			o.Tol = roughTol
		}
	}
	switch {
	case !(o.Tol > 0 && o.Tol < 1):
		return o, fmt.Errorf("--tol %v: must be above 0 and below 1", o.Tol)
	case !slices.Contains(Kinds(), o.Kind):
		return o, fmt.Errorf("--fit %q: must be degree, union, independent, markov, labels, gaussian or weights", o.Kind)
	case o.Unlisted != Absent && o.Unlisted != Unobserved:
		return o, fmt.Errorf("--unlisted %q: must be absent or unobserved", o.Unlisted)
	case len(values) == 0:
		return o, errors.New("the graph has no observed pair")
	case g.Categories != nil && o.Kind != Labels:
		return o, fmt.Errorf("--fit %s needs numbers, and the labels are words: use --fit labels", o.Kind)
	case o.Kind.countsLinks() && values[0] < 0:
		return o, fmt.Errorf("--fit %s counts links, and some values are negative: use --fit labels, gaussian or weights", o.Kind)
	case o.Kind.countsLinks() && values[len(values)-1] == 0:
		return o, fmt.Errorf("--fit %s counts links, and every value is 0", o.Kind)
	case o.Kind == Markov && g.T() < 2:
		return o, errors.New("--fit markov needs two snapshots or more")
	case o.Kind == Labels && len(values) > maxLabels:
		return o, fmt.Errorf("--fit labels takes at most %d different values: use --fit gaussian or degree", maxLabels)
	case o.Train < 0 || o.TrainNodes < 0:
		return o, errors.New("--train and --train-nodes cannot be negative")
	case o.Train > 0 && o.TrainNodes > 0:
		return o, errors.New("--train and --train-nodes are two schemes: give one")
	case o.trains() && o.Kind == Weights:
		return o, errors.New("--fit weights estimates nothing, so there is nothing to train")
	case o.trains() && len(o.Truth) != g.Nodes():
		return o, errors.New("training needs known groups: give --truth or --truth-attr")
	case o.TrainNodes > 0 && n < 2:
		return o, fmt.Errorf("--train-nodes %d: must leave 2 or more of the %d nodes", o.TrainNodes, g.Nodes())
	case o.Clusters < 0 || o.Clusters > n:
		return o, fmt.Errorf("--clusters %d: must be from 1 to %d, the number of nodes", o.Clusters, n)
	}
	return o, nil
}

// Unlisted returns what the fit takes an unlisted pair of g to be, unless it is told.
func (k Kind) Unlisted(g *sample.Network) Unlisted {
	if g.Complete || k.countsLinks() {
		return Absent
	}
	return Unobserved
}

func (o Options) trains() bool { return o.Train > 0 || o.TrainNodes > 0 }

// countsLinks reports whether the fit reads a value only as a link, if it is above 0, or as none.
func (k Kind) countsLinks() bool {
	return k == Degree || k == Union || k == Independent || k == Markov
}

const maxLabels = 100

// valuesOf returns a graph's distinct values in rising order. If there are more
// than maxLabels it returns only some of them, with the least and the greatest.
func valuesOf(g *sample.Network) []float64 {
	var values []float64
	for _, c := range g.Contacts {
		switch at, found := slices.BinarySearch(values, c.Value); {
		case found || !c.Observed():
		case len(values) <= maxLabels:
			values = slices.Insert(values, at, c.Value)
		case at == 0 || at == len(values):
			values[min(at, len(values)-1)] = c.Value
		}
	}
	return values
}

func defaultKind(g *sample.Network, values []float64) Kind {
	switch {
	case g.Values == sample.Labelled && len(values) <= maxLabels:
		return Labels
	case len(values) == 0 || values[0] > 0 && g.Values != sample.Labelled:
		return Degree
	case len(values) <= model.MaxLabels:
		return Labels
	}
	return Gaussian
}
