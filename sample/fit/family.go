package fit

import (
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"

	"github.com/planted-explorer/planted/sample"
)

// family is a model of a pair's label in which log μ/ν is linear in a few
// statistics of the pair, such as how often it shows each label. The laws are
// estimated from the sums of those statistics inside and across clusters.
type family interface {
	// describe adds the statistics of the pair i, j to x.
	describe(x []float64, i, j int, links []sample.Link)
	// start returns the coefficients of "observed minus expected", given the
	// statistics' sum over all pairs.
	start(total []float64) []float64
	// estimate returns the laws, and the coefficients of log μ/ν.
	estimate(inside, across []float64) ([]Parameter, []float64)
	// gain returns the log-likelihood that two laws gain over one, each at its best.
	gain(inside, across []float64) float64
	size() int
}

// Parameter is one number of the estimated laws.
type Parameter struct {
	Name   string
	Mu, Nu float64 // inside and across clusters
}

func familyOf(g graph, kind Kind) family {
	switch kind {
	case Degree:
		return newPoisson(g)
	case Union, Independent:
		return presence{g, kind == Union}
	case Markov:
		return chain{g}
	case Labels:
		return newCategories(g)
	}
	return normal{g, kind == Weights}
}

// frequencies returns the law that counts plus one give.
func frequencies(counts []float64) []float64 {
	law := slices.Clone(counts)
	floats.AddConst(1, law)
	floats.Scale(1/floats.Sum(law), law)
	return law
}

func logRatios(mu, nu []float64) []float64 {
	ratios := make([]float64, len(mu))
	for l := range mu {
		ratios[l] = math.Log(mu[l] / nu[l])
	}
	return ratios
}

// multinomialGain is a family's gain for counts of labels.
func multinomialGain(inside, across []float64) float64 {
	in, out, gain := floats.Sum(inside), floats.Sum(across), 0.0
	for l := range inside {
		gain += surprise(inside[l], in) + surprise(across[l], out) - surprise(inside[l]+across[l], in+out)
	}
	return gain
}

// centred returns each label's value less the mean value of labels so often seen.
func centred(values, counts []float64) []float64 {
	values = slices.Clone(values)
	floats.AddConst(-floats.Dot(values, counts)/floats.Sum(counts), values)
	return values
}

// presence counts a pair's snapshots without a link and with one, or takes them all as one.
type presence struct {
	graph
	union bool
}

func (presence) size() int { return 2 }

func (f presence) describe(x []float64, _, _ int, links []sample.Link) {
	s := f.sum(links)
	if f.union {
		s.seen, s.linked = min(s.seen, 1), min(s.linked, 1)
	}
	x[0], x[1] = x[0]+s.seen-s.linked, x[1]+s.linked
}

func (presence) start(total []float64) []float64 { return centred([]float64{0, 1}, total) }

func (presence) estimate(inside, across []float64) ([]Parameter, []float64) {
	mu, nu := frequencies(inside), frequencies(across)
	return []Parameter{{"link", mu[1], nu[1]}}, logRatios(mu, nu)
}

func (presence) gain(inside, across []float64) float64 { return multinomialGain(inside, across) }

// categories counts how often a pair is listed with each label. An absent pair
// has the label 0, or a word of its own.
type categories struct {
	graph
	values   []float64
	unlisted float64
}

func newCategories(g graph) categories {
	f := categories{graph: g, values: surveyValues(g.Network).distinct, unlisted: float64(len(g.Categories))}
	if at, found := slices.BinarySearch(f.values, f.unlisted); g.absent && !found {
		f.values = slices.Insert(f.values, at, f.unlisted)
	}
	return f
}

func (f categories) size() int { return len(f.values) }

func (f categories) describe(x []float64, _, _ int, links []sample.Link) {
	for _, c := range links {
		if l, found := slices.BinarySearch(f.values, c.Value); found {
			x[l] += 1 + float64(c.Repeats)
		}
	}
	if f.absent {
		l, _ := slices.BinarySearch(f.values, f.unlisted)
		x[l] += float64(f.T())
		for range snapshots(links) {
			x[l]--
		}
	}
}

func (f categories) start(total []float64) []float64 { return centred(f.values, total) }

func (f categories) estimate(inside, across []float64) ([]Parameter, []float64) {
	mu, nu := frequencies(inside), frequencies(across)
	laws := make([]Parameter, len(mu))
	names := append(slices.Clone(f.Categories), "unlisted")
	for l, value := range f.values {
		laws[l] = Parameter{strconv.FormatFloat(value, 'g', 6, 64), mu[l], nu[l]}
		if f.Categories != nil {
			laws[l].Name = names[int(value)]
		}
	}
	return laws, logRatios(mu, nu)
}

func (categories) gain(inside, across []float64) float64 { return multinomialGain(inside, across) }

// chain counts a pair's steps from no link, from a link, and from nothing
// known, to no link and to a link: x[2·from+to].
type chain struct{ graph }

const unknown = 2

func (chain) size() int { return 6 }

func (f chain) describe(x []float64, _, _ int, links []sample.Link) {
	state, next := unknown, 0
	skip := func(until int) {
		if gap := until - next; gap > 0 && f.absent {
			x[2*state]++
			x[0] += float64(gap - 1)
			state = 0
		} else if gap > 0 {
			state = unknown
		}
	}
	for t, value := range snapshots(links) {
		skip(t)
		to := 0
		if value > 0 {
			to = 1
		}
		next = t + 1
		if math.IsNaN(value) {
			state = unknown
			continue
		}
		x[2*state+to]++
		state = to
	}
	skip(f.T())
}

func (chain) start(total []float64) []float64 { return centred([]float64{0, 1, 0, 1, 0, 1}, total) }

func (chain) estimate(inside, across []float64) ([]Parameter, []float64) {
	// As in the model, a chain starts at its stationary law.
	steps := func(counts []float64) []float64 {
		p := append(frequencies(counts[:2]), frequencies(counts[2:4])...)
		appears, vanishes := p[1], p[2]
		return append(p, vanishes/(vanishes+appears), appears/(vanishes+appears))
	}
	mu, nu := steps(inside), steps(across)
	return []Parameter{{"vanishes", mu[2], nu[2]}, {"appears", mu[1], nu[1]}}, logRatios(mu, nu)
}

func (chain) gain(inside, across []float64) (gain float64) {
	for from := 0; from < len(inside); from += 2 {
		gain += multinomialGain(inside[from:from+2], across[from:from+2])
	}
	return gain
}

// normal sums 1, v and v² over a pair's values v. If raw, they are the weights themselves.
type normal struct {
	graph
	raw bool
}

func (normal) size() int { return 3 }

func (f normal) describe(x []float64, _, _ int, links []sample.Link) {
	s := f.sum(links)
	x[0], x[1], x[2] = x[0]+s.seen, x[1]+s.total, x[2]+s.squares
}

func (f normal) start(total []float64) []float64 {
	if f.raw {
		return []float64{0, 1, 0}
	}
	return []float64{-total[1] / total[0], 1, 0}
}

func (normal) estimate(inside, across []float64) ([]Parameter, []float64) {
	// Each side counts one more value, at the mean of both.
	count := max(1, inside[0]+across[0])
	mean := (inside[1] + across[1]) / count
	mu, nu := (inside[1]+mean)/(inside[0]+1), (across[1]+mean)/(across[0]+1)
	scatter := func(s []float64, about float64) float64 { return s[2] - 2*about*s[1] + about*about*s[0] }
	variance := max(scatter(inside, mu)+scatter(across, nu), 1e-12*(inside[2]+across[2]), math.SmallestNonzeroFloat64*count) / count
	slope, deviation := (mu-nu)/variance, math.Sqrt(variance)
	return []Parameter{{"mean", mu, nu}, {"deviation", deviation, deviation}}, []float64{-slope * (mu + nu) / 2, slope, 0}
}

func (normal) gain(inside, across []float64) float64 {
	scatter := func(s []float64) float64 { return s[2] - s[1]*s[1]/max(1, s[0]) }
	all := floats.AddTo(make([]float64, len(inside)), inside, across)
	if scatter(all) <= 1e-12*all[2] {
		return 0
	}
	// One more value, with the spread of them all, keeps a perfect fit finite.
	spread := scatter(all) / all[0]
	return all[0] / 2 * math.Log((scatter(all)+spread)/(scatter(inside)+scatter(across)+spread))
}
