package model

import (
	"fmt"
	"math"
	"slices"

	"github.com/planted-explorer/planted/model/internal/chain"
)

var markovWords = familyWords{
	about: "Edges come and go, or up to four labels take turns, by one Markov chain inside clusters and another across them.",
	entry: func(entries, index int) entryWords {
		switch states := matrixRow(entries); {
		case index < 0:
			return entryWords{about: "the chances of the chain's steps"}
		case states > 0:
			from, to := index/states+1, index%states+1
			return entryWords{about: fmt.Sprintf("the chance for label %d to follow label %d", to, from), subscript: subscript(from) + subscript(to)}
		case index == 0:
			return entryWords{"the chance for an edge to vanish", "vanish", "₀"}
		}
		return entryWords{"the chance for an edge to appear", "appear", "₁"}
	},
	describe: describeChains,
}

func describeChains(s Setting, labeller Labeller) Description {
	const longChain = 16 // a law has T² outcomes, or takes T rounds of pooling
	c := labeller.(*chains)
	states := len(c.mu[0])
	d := Description{Edges: states == 2, SlowLaw: s.Snapshots > longChain, One: edgeDensity}
	d.Parts = Parts{"labels", states, "A chain runs over 2, 3 or 4 labels. Each number starts from laws of its own."}
	d.RowKind, d.Rows = c.rows(s.Weights)
	if !d.Edges {
		d.Shares, d.One = true, Shading{Low: "label 1", High: fmt.Sprint("label ", states), Of: meanLabel}
		for from := range states {
			for to := range states {
				d.ShareNames = append(d.ShareNames, stepName(from, to))
			}
		}
	}
	// The chains may differ more in how a label changes than in how often it is there.
	mu, nu := chain.New(s.Mu), chain.New(s.Nu)
	var meanGap float64
	for l := range states {
		meanGap += float64(l) * (mu.Stationary[l] - nu.Stationary[l])
	}
	gap, moved := math.Abs(meanGap)/float64(states-1), 0
	for places := 1; places < states; places++ {
		if moveGap := math.Abs(moveChance(mu, places) - moveChance(nu, places)); moveGap > gap {
			gap, moved = moveGap, places
		}
	}
	switch {
	case moved > 0 && d.Edges:
		d.All = Shading{Title: fmt.Sprintf("Changes over %d snapshots", s.Snapshots), Unit: "rate of change", Of: moveRate(states, moved)}
	case moved > 0:
		d.All = Shading{Title: "Steps like " + stepName(0, moved), Unit: "share of steps", Of: moveRate(states, moved)}
	}
	return d
}

func stepName(from, to int) string { return fmt.Sprintf("%d→%d", from+1, to+1) }

// rows lists what the weights go by: the steps, the labels, or the highest label.
func (c *chains) rows(weights Weighting) (kind string, rows []LabelRow) {
	states, names := len(c.mu[0]), []string{"none", "edge"}
	if states > 2 {
		names = []string{"1", "2", "3", "4"}
	}
	switch weights {
	case Union:
		for l, o := range c.highest {
			rows = append(rows, LabelRow{names[l], o.Mu, o.Nu, o.Weight})
		}
		return "highest", rows
	case Independent:
		for l, weight := range c.weight[states] {
			rows = append(rows, LabelRow{names[l], c.mu[states][l], c.nu[states][l], weight})
		}
		return "label", rows
	}
	row := func(name string, from, to int) LabelRow {
		return LabelRow{name, c.mu[from][to], c.nu[from][to], c.weight[from][to]}
	}
	if states == 2 {
		return "step", []LabelRow{row("vanish", 1, 0), row("stay on", 1, 1), row("appear", 0, 1), row("stay off", 0, 0)}
	}
	for from := range states {
		for to := range states {
			rows = append(rows, row(stepName(from, to), from, to))
		}
	}
	return "step", rows
}

// moveChance is the chance that a step goes so many places on, round the circle of labels.
func moveChance(c chain.Chain, places int) (chance float64) {
	for from, row := range c.Steps {
		chance += c.Stationary[from] * row[(from+places)%len(row)]
	}
	return chance
}

// moveRate gives the share of a sequence's steps that do so, which is NaN for an unseen one.
func moveRate(states, places int) func([]Label) float64 {
	return func(labels []Label) float64 {
		if !slices.ContainsFunc(labels, Label.Observed) {
			return math.NaN()
		}
		moves := 0.0
		for t := 1; t < len(labels); t++ {
			if (int(labels[t]-labels[t-1])+states)%states == places {
				moves++
			}
		}
		return moves / float64(len(labels)-1)
	}
}
