package fitview

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/planted-explorer/planted/model/words"
	"github.com/planted-explorer/planted/sample"
	"github.com/planted-explorer/planted/sample/fit"
	"github.com/planted-explorer/planted/solver"
	"github.com/planted-explorer/planted/tui/draw"
)

// About says in a phrase what a fit takes for a pair's label.
func About(kind fit.Kind) string {
	return map[fit.Kind]string{
		fit.Degree:      "links against what the two nodes' degrees lead one to expect",
		fit.Union:       "whether a pair is ever linked",
		fit.Independent: "each snapshot's link, as a draw of its own",
		fit.Markov:      "how links appear and vanish from one snapshot to the next",
		fit.Labels:      "the file's own categories or signs",
		fit.Gaussian:    "the file's numbers, as normal about one of two means",
		fit.Weights:     "the file's numbers as the weights, with nothing estimated",
	}[kind]
}

// Number writes a value to three digits.
func Number(v float64) string {
	text := strconv.FormatFloat(v+0, 'g', 3, 64)
	if size := math.Abs(v); size >= 999.5 && size < 1e7 {
		text = strconv.FormatFloat(v, 'f', 0, 64)
	}
	if rest, negative := strings.CutPrefix(text, "-"); negative {
		return "−" + rest
	}
	return text
}

// Headline counts the nodes and the clusters.
func (v *View) Headline() string {
	return words.Count(len(v.Nodes), "node") + " in " + words.Count(slices.Max(v.Clusters)+1, "cluster")
}

// Verdict says whether the clustering is proved the best for its weights, or how far off it may be.
func (v *View) Verdict() draw.Line {
	switch {
	case !slices.ContainsFunc(v.Problem.W, func(w float64) bool { return w != 0 }):
		return draw.Line{(draw.Bad | draw.Bold).Text("✗ No evidence"), draw.Plain.Text(": every pair weighs 0, so any clustering would do")}
	case v.Certified():
		return draw.Line{(draw.Good | draw.Bold).Text("✓ Certified"), draw.Plain.Text(": no clustering fits these weights better")}
	}
	percent := 100 * v.gap
	// The gap is a bound, so it is rounded up.
	step := math.Pow10(int(math.Floor(math.Log10(max(percent, 0.001)))) - 1)
	line := draw.Line{(draw.Warn | draw.Bold).Text("~ Not certified"), draw.Plain.Textf(": a gap of %s%% to the bound on all clusterings", Number(max(1, math.Ceil(percent/step))*step))}
	if v.Solution.Status == solver.Limit {
		line = append(line, draw.Warn.Text(", and the solver stopped at its limit"))
	}
	return line
}

// Source says where the laws came from.
func (v *View) Source() string {
	o := v.Options
	trained := fmt.Sprintf("%d inside groups and %d across", v.TrainedInside, v.TrainedAcross)
	switch {
	case o.Train > 0:
		return fmt.Sprintf("from %s of the truth, %s", words.Count(o.Train, "random pair"), trained)
	case o.TrainNodes > 0:
		return fmt.Sprintf("from the pairs of %s now left out, %s", words.Count(o.TrainNodes, "random node"), trained)
	case v.Laws == nil:
		return "with nothing estimated"
	case v.Settled:
		return fmt.Sprintf("from these clusters, settled in %d rounds", v.Rounds)
	}
	return fmt.Sprintf("from the clusters, still changing after %d rounds", v.Rounds)
}

// Warnings returns what a user should know before trusting the result.
func (v *View) Warnings() []string {
	var warnings []string
	warn := func(applies bool, format string, args ...any) {
		if applies {
			warnings = append(warnings, fmt.Sprintf(format, args...))
		}
	}
	o, g := v.Options, v.Network
	tied := 0
	for _, d := range v.Doubts {
		if d.Lead == 0 {
			tied++
		}
	}
	isZero := func(c sample.Contact) bool { return c.Value == 0 }
	trained := o.Train+o.TrainNodes > 0
	warn(tied > 0, "Nothing decides the cluster of %s: each would fit another just as well.", words.Count(tied, "node"))
	warn(o.Tol > solver.DefaultTol && !v.Certified(), "The solve was rough (--tol %v), which widens the gap. A smaller --tol narrows it, but may take many minutes.", o.Tol)
	warn(trained && v.TrainedInside == 0, "No training pair lay inside a group, so μ is a guess: train on more.")
	warn(trained && v.TrainedAcross == 0, "No training pair lay across groups, so ν is a guess: train on more.")
	warn(o.Kind == fit.Weights && !slices.ContainsFunc(v.Problem.W, func(w float64) bool { return w < 0 }),
		"No weight is negative, so nothing parts any nodes: try --fit degree.")
	warn(o.Unlisted == fit.Absent && slices.ContainsFunc(g.Contacts, isZero),
		"The file lists zeros, yet the pairs it leaves out count as 0 too: if those were not seen, add --unlisted unobserved.")
	warn(o.Unlisted == fit.Unobserved && o.Kind != fit.Weights && !slices.ContainsFunc(g.Contacts, func(c sample.Contact) bool { return c.Value != g.Contacts[0].Value }),
		"Every listed pair has the same value: if the others have no link, add --unlisted absent.")
	warn(o.Kind == fit.Labels && len(v.Laws) == 2 && g.Categories == nil && g.T() > 1 && !v.Certified(),
		"This fit ignores the order of the snapshots: if links come and go differently inside clusters, try --fit markov.")
	warn(len(v.Laws) == 1 && v.Laws[0].Mu < v.Laws[0].Nu && o.Kind != fit.Labels, "These clusters have fewer links inside than across.")
	return warnings
}

// LawName returns the heading of one row of the estimated laws.
func (v *View) LawName(p fit.Parameter) string {
	switch v.Options.Kind {
	case fit.Labels:
		return "label " + sample.Printable(p.Name)
	case fit.Degree:
		return "seen/expected"
	case fit.Gaussian:
		return p.Name
	case fit.Markov:
		return "link " + p.Name
	}
	return "link chance"
}

// Share words how many of a cluster's nodes are in its commonest known group, or is empty.
func (c Cluster) Share() string {
	if c.Group == "" {
		return ""
	}
	if _, err := strconv.ParseFloat(c.Group, 64); err == nil {
		return fmt.Sprintf("%d in group %s", c.InGroup, c.Group)
	}
	return fmt.Sprintf("%d in %s", c.InGroup, c.Group)
}

// Doubt describes how firmly a node belongs to its cluster, after its name.
func (v *View) Doubt(d fit.Doubt) draw.Line {
	rival := draw.Muted.Text("alone")
	if d.Rival >= 0 {
		rival = draw.Series(d.Rival).Textf("%d", d.Rival)
	}
	own := v.Clusters[d.Node]
	return draw.Line{draw.Series(own).Textf("%d", own), draw.Muted.Text(" or "), rival}
}
