package model

import (
	"errors"
	"fmt"
	"slices"

	"github.com/planted-explorer/planted/model/internal/chain"
)

const maxKinds = MaxLabels / 2

// mixed is the labels model with two labels for each kind of pair: 2k−1 for no edge, and 2k for an edge.
var mixed = family{
	kind: Mixed, mu: []float64{0.95, 0.6}, nu: []float64{0.05, 0.4}, shares: []float64{0.2, 0.8},
	words:     mixedWords,
	snapshots: 1, maxSnapshots: MaxSnapshots,
	weightings: []Weighting{MLE, Conservative, Linear, Uniform, Assumed},
	low:        0, high: 1, stops: probabilityStops,
	check: func(law []float64) error {
		if len(law) < 1 || len(law) > maxKinds {
			return fmt.Errorf("the mixed model takes an edge probability for each of 1 to %d kinds of pair", maxKinds)
		}
		return checkProbabilities(law)
	},
	labeller: func(s Setting) Labeller {
		c := newCategorical(s, 1, func(edge []float64) (labels []float64) {
			for kind, share := range chain.Normalised(s.Shares) {
				labels = append(labels, share*(1-edge[kind]), share*edge[kind])
			}
			return labels
		})
		if s.Weights == Uniform { // it knows nothing of the kinds, not even which way they lean
			c.weight = slices.Repeat([]float64{-1, 1}, len(s.Shares))
		}
		return c
	},
	resize: resizeKinds,
}

// resizeKinds adds and drops kinds at the end of the list. A new one has no more edges inside clusters than across.
func resizeKinds(s Setting, count int) Setting {
	count = min(max(count, 1), maxKinds)
	resize := func(law []float64) []float64 {
		if law == nil {
			return nil
		}
		return slices.Concat(law, slices.Repeat([]float64{0.5}, maxKinds))[:count]
	}
	s.Mu, s.Nu, s.AssumeMu, s.AssumeNu = resize(s.Mu), resize(s.Nu), resize(s.AssumeMu), resize(s.AssumeNu)
	s.Shares, s.Scaling = resizeShares(s.Shares, count), s.Scaling.withoutLaws()
	return s
}

func (s Setting) validateShares(f *family) error {
	switch {
	case f.shares == nil && s.Shares == nil:
		return nil
	case f.shares == nil:
		return fmt.Errorf("--shares goes with --model mixed, not %s", s.Model)
	case len(s.Shares) != len(s.Mu):
		return fmt.Errorf("--shares has %d entries but --mu has %d: each kind of pair needs one of each", len(s.Shares), len(s.Mu))
	}
	if err := checkShares(s.Shares); err != nil {
		return fmt.Errorf("--shares %s: %w", numbers(s.Shares), err)
	}
	return nil
}

func sharesParam() Param {
	p := lawParam(Param{
		Name: "shares", Symbol: "π", Help: "under mixed, the share of pairs of each kind (default 0.2,0.8 for two kinds, else equal)",
		hint: "share", applies: func(s Setting) bool { return len(s.Shares) > 1 },
	}, sharesSlot)
	set := p.set
	p.set = func(s Setting, text string) (Setting, error) {
		if familyOf(s.Model).shares == nil {
			return s, errors.New("only --model mixed has kinds of pair")
		}
		return set(s, text)
	}
	return p
}

func shareWords(index int) entryWords {
	if index < 0 {
		return entryWords{about: "the share of pairs of each kind"}
	}
	return entryWords{fmt.Sprint("the share of pairs of kind ", index+1), "share", subscript(index + 1)}
}

var mixedWords = familyWords{
	about: "Each pair has an edge or none, and is of a known kind that says how far to trust it, as with experts in a crowd.",
	entry: func(_, index int) entryWords {
		if index < 0 {
			return entryWords{about: "the chance of an edge"}
		}
		return entryWords{about: fmt.Sprintf("the chance of an edge for a pair of kind %d", index+1), subscript: subscript(index + 1)}
	},
	thinning: "--obs 20/n",
	describe: func(s Setting, labeller Labeller) Description {
		var rows []LabelRow
		for kind, share := range s.Shares {
			mu, nu, none := s.Mu[kind], s.Nu[kind], Label(2*kind+1)
			rows = append(rows,
				seenRow(s, labeller, fmt.Sprint("edge ", kind+1), none+1, share*mu, share*nu),
				seenRow(s, labeller, fmt.Sprint("none ", kind+1), none, share*(1-mu), share*(1-nu)))
		}
		edge := func(label Label) int { return 1 - int(label)%2 }
		return Description{
			Parts: Parts{"kinds", len(s.Shares), "Kinds of pair come and go at the end of the list. A new one says nothing."},
			Rows:  withUnseen(s, labeller, rows...), RowKind: "label",
			One: Shading{Unit: edgeDensity.Unit, Of: meanOf(func(label Label) float64 { return float64(edge(label)) })},
			name: func(label Label) string {
				return fmt.Sprintf("%s, of kind %d", edgeNames[edge(label)], (int(label)+1)/2)
			},
		}
	},
}
