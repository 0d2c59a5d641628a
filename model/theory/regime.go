package theory

import (
	"slices"

	"github.com/planted-explorer/planted/model"
)

// Regime is a band of difficulty. Regimes are ordered from hardest to easiest.
type Regime int

// The regimes. The first three depend on the labels alone, and the last two on
// the weights and the program too.
const (
	Noise            Regime = iota // below the detection limit
	BetterThanChance               // above it, but below the information limit
	Possible                       // above that, but the program is expected to fail
	Recovers                       // the program is expected to recover at least half the graphs
	TheoremHolds                   // it is, and a sufficient condition holds at the setting's c
)

// String returns the regime's name, as in "better than chance".
func (r Regime) String() string {
	return [...]string{"noise", "better than chance", "possible", "this program recovers", "a theorem holds"}[r]
}

// RegimeOf places a setting. The edge of Recovers is a heuristic, like Forecast.
// A condition counts only where recovery is expected, since a small enough c
// makes one hold even in noise.
func RegimeOf(s model.Setting) Regime {
	f := factsOf(s)
	if f.chance() >= 0.5 {
		if slices.ContainsFunc(f.conditions(), func(c Condition) bool { return c.Holds && !c.Converse }) {
			return TheoremHolds
		}
		return Recovers
	}
	// One small cluster stops exact recovery, but two large ones still beat guessing.
	sizes := s.Partition()
	slices.Sort(sizes)
	switch limits := f.limits(); {
	case limits.Information >= 1:
		return Possible
	case limits.Detection*float64(sizes[len(sizes)-2])/f.k >= 1:
		return BetterThanChance
	}
	return Noise
}
