package explore

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/planted-explorer/planted/model"
	"github.com/planted-explorer/planted/sample"
	"github.com/planted-explorer/planted/tui/draw"
)

// labelsHeatmap shows one snapshot, or for 0 the mean over those in which a pair was seen.
func labelsHeatmap(graph *sample.Graph, snapshot int) draw.Heatmap {
	setting := graph.Setting()
	h := draw.Heatmap{Title: "Labels", Legend: draw.Legend{Unit: "edge density"}}
	value := func(l model.Label) float64 { return float64(l) }
	switch setting.Model {
	case model.Gaussian:
		h.Legend = draw.Legend{Unit: "local mean"}
	case model.Labels:
		ranked := byEvidence(setting)
		value = func(l model.Label) float64 { return float64(slices.Index(ranked, int(l))) }
		h.Legend = draw.Legend{Low: fmt.Sprint("label ", ranked[0]), High: fmt.Sprint("label ", ranked[len(ranked)-1]), WordsOnly: true}
	}
	if setting.Obs < 1 {
		h.Legend.Missing = "unseen"
	}
	summary := func(labels []model.Label) float64 {
		var sum, seen float64
		for _, l := range labels {
			if l.Observed() {
				sum, seen = sum+value(l), seen+1
			}
		}
		return sum / seen
	}
	from, to := 0, setting.Snapshots
	switch {
	case snapshot > 0:
		from, to, h.Title = snapshot-1, snapshot, fmt.Sprintf("Snapshot %d of %d", snapshot, setting.Snapshots)
	case setting.Snapshots > 1 && setting.Model == model.Markov && changesTell(setting):
		summary, h.Title = changeRate, fmt.Sprintf("Changes over %d snapshots", to)
		h.Legend.Unit = "rate of change"
	case setting.Snapshots > 1:
		h.Title = fmt.Sprintf("All %d snapshots", to)
	}
	h.At = func(i, j int) float64 {
		return summary(graph.Labels(make([]model.Label, 0, setting.Snapshots), i, j)[from:to])
	}
	return h
}

// byEvidence lists the labels from the one that speaks most against a shared
// cluster to the one that speaks most for it. Labels have no order of their own to colour them by.
func byEvidence(setting model.Setting) []int {
	labels := make([]int, len(setting.Mu))
	for i := range labels {
		labels[i] = i + 1
	}
	lean := func(label int) float64 {
		mu, nu := setting.Mu[label-1], setting.Nu[label-1]
		return (mu - nu) / max(mu+nu, math.SmallestNonzeroFloat64)
	}
	slices.SortStableFunc(labels, func(a, b int) int { return cmp.Compare(lean(a), lean(b)) })
	return labels
}

// changesTell reports whether the two chains differ more in how often an edge changes than in how often it is there.
func changesTell(setting model.Setting) bool {
	present := func(p []float64) float64 { return p[1] / (p[0] + p[1]) }
	changing := func(p []float64) float64 { return 2 * p[0] * present(p) }
	return math.Abs(changing(setting.Mu)-changing(setting.Nu)) > math.Abs(present(setting.Mu)-present(setting.Nu))
}

// changeRate is NaN for an unseen chain, as its labels are.
func changeRate(labels []model.Label) float64 {
	changes := 0.0
	for t := 1; t < len(labels); t++ {
		changes += math.Abs(float64(labels[t] - labels[t-1]))
	}
	return changes / float64(len(labels)-1)
}

// labelWords writes a pair's labels, with a dot for each snapshot in which it was unseen.
func labelWords(kind model.Kind, labels []model.Label) string {
	edges := kind == model.Binary || kind == model.Markov
	switch first := labels[0]; {
	case !slices.ContainsFunc(labels, model.Label.Observed):
		return "unseen"
	case len(labels) == 1 && edges:
		return []string{"no edge", "an edge"}[int(first)]
	case len(labels) == 1:
		return minus(fmt.Sprintf("label %.3g", first))
	}
	words := make([]string, len(labels))
	for t, l := range labels {
		if words[t] = "·"; l.Observed() {
			words[t] = fmt.Sprint(l)
		}
	}
	if edges {
		return "edges " + strings.Join(words, "")
	}
	return "labels " + strings.Join(words, " ")
}
