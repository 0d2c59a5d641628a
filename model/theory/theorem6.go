package theory

import (
	"math"

	"github.com/planted-explorer/planted/model"
)

var theorem6 = theorem{
	id: "theorem6", name: "Theorem 6", short: "Thm 6", topic: "hard evidence",
	statement: "Labels that are never wrong can stand in for the rest: it is enough that a share sμ of about L/K " +
		"of the pairs inside clusters is certain. Here w̃ is the weight with its infinities set to 0.",
	showcase: flags{"mu": "0.15,0.6,0.25", "nu": "0,0.2,0.8"},
	evaluate: func(f facts) Condition {
		hard := evidenceOf(f.law)
		if why := unmet(need{hard.present, "needs hard evidence"}, need{!hard.errs, "needs hard evidence that never errs"}); why != "" {
			return Condition{WhyNot: why}
		}
		m := softMoments(f.law, hard)
		certain := Inequality{Text: "sμ ≥ c L/K", Left: 1 - math.Pow(hard.softMu, float64(f.law.Draws)), Right: f.logN / f.k}
		if m.Bound == 0 {
			return Condition{Inequalities: []Inequality{certain}, Note: "All other weights are 0, so the conditions on w̃ are waived."}
		}
		c := Condition{Terms: momentTerms(m, "w̃")}
		certain.Alternative = true
		if m.MeanMu < 0 {
			certain.Right = math.Inf(1)
			c.Note = "Eμ[w̃] is negative, and the theorem lets certain pairs stand in only when it is not."
		}
		c.Inequalities = []Inequality{f.meanAcross(m, "w̃"), f.meanInside(m, "w̃"), certain}
		return c
	},
}

// evidence describes the infinite weights of one draw.
type evidence struct {
	present        bool
	errs           bool    // +∞ can occur across clusters, or −∞ inside one
	softMu, softNu float64 // the chance of a finite weight
	softBound      float64 // the largest finite |w|
}

func evidenceOf(law model.Law) evidence {
	e := evidence{softMu: 1, softNu: 1}
	for _, o := range law.Outcomes {
		if !math.IsInf(o.Weight, 0) {
			e.softBound = max(e.softBound, math.Abs(o.Weight))
			continue
		}
		e.present = true
		e.errs = e.errs || o.Weight > 0 && o.Nu > 0 || o.Weight < 0 && o.Mu > 0
		e.softMu, e.softNu = max(0, e.softMu-o.Mu), max(0, e.softNu-o.Nu)
	}
	return e
}

// softMoments returns the moments of w̃, which is 0 as soon as one draw is infinite.
func softMoments(law model.Law, hard evidence) model.Moments {
	m := model.Law{Outcomes: law.Outcomes, Draws: 1}.Moments()
	m.Bound = hard.softBound
	if law.Draws == 1 {
		return m
	}
	t := float64(law.Draws)
	whole := func(mean, variance, soft float64) (float64, float64) {
		square := (soft*(variance+mean*mean) + (t-1)*mean*mean) * math.Pow(soft, t-2) / t
		mean *= math.Pow(soft, t-1)
		return mean, max(0, square-mean*mean)
	}
	m.MeanMu, m.VarMu = whole(m.MeanMu, m.VarMu, hard.softMu)
	m.MeanNu, m.VarNu = whole(m.MeanNu, m.VarNu, hard.softNu)
	return m
}
