package theory

import (
	"slices"
	"sort"
	"strconv"

	"github.com/planted-explorer/planted/model"
)

// Remedy is the least value of one parameter at which a condition holds.
type Remedy struct {
	Param   string        // "size" (n is kept), "nodes" (r is kept), "obs" or "snapshots"
	Enough  bool          // whether any allowed value makes it hold
	Setting model.Setting // at that least value, if Enough
}

// Remedies says what would make the condition with this ID hold at the
// setting's c, changing one parameter at a time. For one that holds already, it
// says how far each could fall. It returns nil unless the condition is a
// sufficient one that applies, on a graph small enough for a program.
func Remedies(s model.Setting, id string) []Remedy {
	f := factsOf(s)
	theorem, found := theoremOf(id)
	if !found || theorem.converse || !theorem.at(f).Applies || s.N() > model.MaxNodes {
		return nil
	}
	sameLaw := func(s model.Setting) bool { return s.Validate() == nil && theorem.at(f.resized(s)).Holds }
	newLaw := func(s model.Setting) bool { return theorem.at(factsOf(s)).Holds }
	anyNodes := func(t model.Setting) bool {
		if t.Obs == s.Obs && slices.Equal(t.Mu, s.Mu) && slices.Equal(t.Nu, s.Nu) && s.Weights != model.Assumed {
			return sameLaw(t)
		}
		return t.Validate() == nil && newLaw(t) // some value follows n
	}

	remedies := []Remedy{
		least("size", 1, s.N()/2, sameLaw, func(size int) model.Setting {
			t := s
			t.Nodes, t.Size, t.Clusters, t.Sizes = s.N(), size, 0, nil
			return t
		}),
		least("nodes", 1, model.MaxNodes/s.R(), anyNodes, func(each int) model.Setting { return withNodes(s, each*s.R()) }),
		leastObs(s, newLaw),
	}
	if s.IsRectangle() { // more rows alone may help or hurt, so they have no least value
		remedies = remedies[2:]
	}
	if s.Snapshots > 1 {
		remedies = append(remedies, least("snapshots", 1, model.MaxSnapshots, newLaw, func(count int) model.Setting {
			t := s
			t.Snapshots = count
			return t
		}))
	}
	return remedies
}

// least bisects for the first setting that holds, from at(low) to at(high).
func least(param string, low, high int, holds func(model.Setting) bool, at func(int) model.Setting) Remedy {
	first := low + sort.Search(high-low+1, func(i int) bool { return holds(at(low + i)) })
	if first > high {
		return Remedy{Param: param}
	}
	return Remedy{param, true, at(first)}
}

// leastObs works in thousandths. It scans before it bisects, because under
// no-partial weights seeing more can break a condition.
func leastObs(s model.Setting, holds func(model.Setting) bool) Remedy {
	const stride = 50
	obs, _ := model.Lookup("obs")
	plain := obs.WithUnit(s, model.Plain)
	at := func(thousandths int) model.Setting { return obs.With(plain, float64(thousandths)/1000) }
	for high := stride; high <= 1000; high += stride {
		if holds(at(high)) {
			return least("obs", high-stride+1, high, holds, at)
		}
	}
	return Remedy{Param: "obs"}
}

// withNodes keeps the number of clusters, and the proportions of stated sizes.
func withNodes(s model.Setting, n int) model.Setting {
	if s.Sizes == nil {
		s.Nodes, s.Size, s.Clusters = s.N(), 0, s.R()
	}
	nodes, _ := model.Lookup("nodes")
	s, _ = nodes.Set(s, strconv.Itoa(max(n, model.MinNodes)))
	return s
}
