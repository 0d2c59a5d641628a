package model

import (
	"fmt"
	"slices"
	"strings"
)

// Description is what a model says of itself at one setting, so that screens
// and reports need not know which model it is.
type Description struct {
	Edges      bool // a label is 1 for an edge and 0 for none
	Continuous bool // a label is any real number
	Shares     bool // a law is a list of chances that sum to 1, as a whole or row by row
	SlowLaw    bool // Law and what follows from it take longer than a key press should

	ShareNames []string // a short name for each of those chances
	Parts      Parts

	// Rows lists what can happen to a pair in one snapshot, if that is a few things.
	Rows    []LabelRow
	RowKind string // what the rows are, as in "label"

	One Shading // for a picture of one snapshot
	All Shading // for a picture of all of them together

	name func(Label) string // nil if a label goes by its number
}

// Parts is what WithLabels changes the number of. It is empty for a model that has no choice.
type Parts struct {
	Name  string // "labels" or "kinds"
	Count int
	About string // what a change of their number does
}

// LabelRow is an event, its chance inside and across clusters, and its weight.
type LabelRow struct {
	Name           string
	Mu, Nu, Weight float64
}

// Shading turns the labels of a pair into a number to colour it by.
type Shading struct {
	Title     string
	Unit      string // what the numbers are
	Low, High string // words for the ends, where the numbers mean nothing
	// Of returns NaN if no label was observed.
	Of func([]Label) float64
}

// Describe returns what the model of s says of itself.
func (s Setting) Describe() Description {
	d := familyOf(s.Model).words.describe(s, s.Labeller())
	for i, row := range d.Rows {
		d.Rows[i].Weight = capped(row.Weight, s.HardWeight)
	}
	d.One.Title = "Labels"
	if s.Snapshots == 1 {
		d.All = d.One
	} else if d.All.Of == nil {
		d.All = d.One
		d.All.Title = fmt.Sprintf("All %d snapshots", s.Snapshots)
	}
	return d
}

// familyWords is how a model speaks.
type familyWords struct {
	about    string                              // the model, in a sentence
	entry    func(entries, index int) entryWords // for one entry of a law, or at −1 for all
	thinning string                              // flags that make it sparse, if rare edges do not
	describe func(Setting, Labeller) Description
}

// entryWords is how a model speaks of one entry of a law.
type entryWords struct {
	about           string // as in "the chance of an edge"
	hint, subscript string // if the entry has a name of its own
}

func everyEntry(about string) func(int, int) entryWords {
	return func(int, int) entryWords { return entryWords{about: about} }
}

func subscript(digit int) string { return string('₀' + rune(digit)) }

// meanOf returns the mean value of the observed labels.
func meanOf(value func(Label) float64) func([]Label) float64 {
	return func(labels []Label) float64 {
		var sum, seen float64
		for _, label := range labels {
			if label.Observed() {
				sum += value(label)
				seen++
			}
		}
		return sum / seen
	}
}

var (
	edgeNames   = [...]string{"no edge", "an edge"}
	meanLabel   = meanOf(func(label Label) float64 { return float64(label) })
	edgeDensity = Shading{Unit: "edge density", Of: meanLabel}
)

// seenRow is the row of a label that has these chances where it is observed.
func seenRow(s Setting, labeller Labeller, name string, label Label, mu, nu float64) LabelRow {
	return LabelRow{name, s.Obs * mu, s.Obs * nu, labeller.Weigh(Unobserved(), label)}
}

// withUnseen adds the row of a hidden pair, if there are any.
func withUnseen(s Setting, labeller Labeller, rows ...LabelRow) []LabelRow {
	if s.Obs == 1 {
		return rows
	}
	return append(rows, LabelRow{"unseen", 1 - s.Obs, 1 - s.Obs, labeller.Weigh(Unobserved(), Unobserved())})
}

// Name writes a pair's labels, with a dot for each snapshot in which it was unseen.
func (d Description) Name(labels []Label) string {
	switch first := labels[0]; {
	case !slices.ContainsFunc(labels, Label.Observed):
		return "unseen"
	case len(labels) == 1 && d.Edges:
		return edgeNames[int(first)]
	case len(labels) == 1 && d.name != nil:
		return d.name(first)
	case len(labels) == 1:
		return strings.ReplaceAll(fmt.Sprintf("label %.3g", first), "-", "−")
	}
	names := slices.Repeat([]string{"·"}, len(labels))
	for t, label := range labels {
		if label.Observed() {
			names[t] = fmt.Sprint(label)
		}
	}
	if d.Edges {
		return "edges " + strings.Join(names, "")
	}
	return "labels " + strings.Join(names, " ")
}
