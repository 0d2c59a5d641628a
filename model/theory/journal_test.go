package theory_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/planted-explorer/planted/model/theory"
)

func TestTheResultsOf2017ByHand(t *testing.T) {
	const size = " --nodes 200 --size 50"
	logN := math.Log(200)
	main, logOdds := 200*logN/2500, math.Log(19)
	// Theorem 6 at μ = (.15, .6, .25), ν = (0, .2, .8): w̃ is log 3 or −log 3.2.
	up, down := math.Log(3), -math.Log(3.2)
	mean := 0.6*up + 0.25*down
	variance := 0.6*up*up + 0.25*down*down - mean*mean
	for _, c := range []struct {
		id, flags   string
		left, right float64 // of the last inequality
	}{
		{"corollary8", "--weights linear", 0.8 * (0.36/0.8 + 0.36/1.2), main},
		{"corollary8", "--weights linear --mu 1 --nu 0 --obs 0.1", 0.2, main},
		{"corollary11", "--model mixed", 0.8 * (0.2*0.81 + 0.8*0.04), 2 * (logOdds + 2) * main},
		{"corollary12", "--model mixed --weights conservative --mu 1,0.6 --nu 0,0.4", 0.8 * (0.2 + 0.8*0.04/0.36), main},
		{"corollary13", "--weights conservative", 0.8 * 0.36 / (0.7 * 0.9), main},
		{"theorem6", "--mu .15,.6,.25 --nu 0,.2,.8 --obs 1 --hard-weight 20", 0.15 + mean/20, logN / 50},
		{"theorem6", "--mu .15,.6,.25 --nu 0,.2,.8 --obs 1 --hard-weight 2", 0.15 + mean/2, 200 * variance / (50 * 4)},
		// Every seen label weighs ±log 19, so λ = 1 + D/log 19, and γ = 0.
		{"theorem5", "--mu 0.95 --nu 0.05 --weight-noise 2", 0.8 * 0.9 * logOdds, (1 + 2/logOdds) * (1 + 2/logOdds) * 2 * (logOdds + 2) * main},
	} {
		got := condition(parse(t, c.flags+size), c.id)
		if !got.Applies {
			t.Fatalf("%s at %s: %s", c.id, c.flags, got.WhyNot)
		}
		if q := got.Inequalities[len(got.Inequalities)-1]; !near(q.Left, c.left, 1e-9) || !near(q.Right, c.right, 1e-9) {
			t.Errorf("%s at %s: %v against %v, want %v against %v", c.id, c.flags, q.Left, q.Right, c.left, c.right)
		}
	}
}

func TestTheorem6AtAGreatWeightIsItsLimit(t *testing.T) {
	for _, laws := range []string{"--mu .15,.6,.25 --nu 0,.2,.8", "--mu .3,.4,.3 --nu 0,.4,.6", "--mu 1 --nu 0 --obs 0.1 --snapshots 2"} {
		limit, great := condition(parse(t, laws), "theorem6"), condition(parse(t, laws+" --hard-weight 1e6"), "theorem6")
		if !near(great.CriticalC, limit.CriticalC, 1e-4) {
			t.Errorf("%s: %v, but %v in the limit", laws, great.CriticalC, limit.CriticalC)
		}
	}
}

func TestAResultKeepsToItsAssumptions(t *testing.T) {
	for _, c := range [][2]string{
		{"theorem2", "--weight-noise 0.1"},
		{"corollary2", "--model gaussian --weight-noise 0.1"},
		{"corollary8", "--weights linear --snapshots 2"},
		{"corollary11", "--model mixed --mu 1,0.6"},
		{"corollary12", "--model mixed --weights conservative --mu 0.9,0.3"},
		{"corollary13", "--weights conservative --mu 0.1"},
		{"corollary5", "--model markov --obs 1 --weights union"},
	} {
		if condition(parse(t, c[1]), c[0]).Applies {
			t.Errorf("%s applies at %s", c[0], c[1])
		}
	}
}

func TestNoiseAndALowCapLowerTheForecast(t *testing.T) {
	for plain, spoilt := range map[string]string{
		"--model gaussian --mu 1.5 --nodes 200 --clusters 8 --obs 1":  " --weight-noise 3",
		"--mu .3,.4,.3 --nu 0,.4,.6 --nodes 200 --clusters 8 --obs 1": " --hard-weight 0.1",
	} {
		before, after := theory.Forecast(parse(t, plain)), theory.Forecast(parse(t, plain+spoilt))
		if before < 0.5 || after > 0.1 {
			t.Errorf("%s: %v, and %v with%s", plain, before, after, spoilt)
		}
	}
}

func TestKappaAndPhiBoundEveryPowerOfAChain(t *testing.T) {
	for _, matrix := range []string{
		".1,.6,.3,.5,.25,.25,.05,.15,.8", ".02,.96,.02,.02,.02,.96,.96,.02,.02", ".998,.001,.001,.01,.98,.01,.001,.004,.995",
		".2,.3,.5,.2,.3,.5,.2,.3,.5", "0,1,0,0,0,0,1,0,0,0,0,1,.5,.5,0,0",
	} {
		s := parse(t, "--model markov --obs 1 --mu "+matrix+" --nu "+matrix)
		terms := map[string]float64{}
		for _, term := range condition(s, "corollary5").Terms {
			terms[term.Symbol] = term.Value
		}
		kappa, phi, states := terms["κ"], terms["φ"], int(math.Sqrt(float64(len(s.Mu))))
		var settled, power mat.Dense
		settled.Pow(mat.NewDense(states, states, s.Mu), 1<<14)
		if want := kappa / (1 - phi) / slices.Min(settled.RawRowView(0)); kappa < 1 || phi >= 1 || !near(terms["Φ"], want, 1e-6) {
			t.Errorf("%s: %v, want Φ = %v", matrix, terms, want)
		}
		for tau := range 300 {
			power.Pow(mat.NewDense(states, states, s.Mu), tau)
			power.Sub(&power, &settled)
			if gap := max(mat.Max(&power), -mat.Min(&power)); gap > kappa*math.Pow(phi, float64(tau))+1e-10 {
				t.Fatalf("%s: after %d steps the gap is %v, with κ = %v and φ = %v", matrix, tau, gap, kappa, phi)
			}
		}
	}
}
