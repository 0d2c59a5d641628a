package explore

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/planted-explorer/planted/model"
	"github.com/planted-explorer/planted/model/words"
)

var aboutChoice = map[string]string{
	"binary":     "Each pair has an edge or none: the stochastic block model, with some pairs unseen.",
	"labels":     "Each pair has one of 2 to 12 labels, such as a rating.",
	"gaussian":   "Each pair has a real number, normal about one mean inside clusters and another across them.",
	"markov":     "Edges come and go, by one Markov chain inside clusters and another across them.",
	"mle":        "The log-likelihood ratio, log μ/ν: the best weights when the laws are known.",
	"linear":     "(μ−ν)/(μ+ν), which stays between −1 and 1.",
	"uniform":    "+1 or −1, by which law favours the label.",
	"no-partial": "Like mle, but an unseen pair is taken for an absent edge.",
	"assumed":    "The mle weights of another pair of laws, μ′ and ν′, which you choose.",
	"psd":        "Y is positive semidefinite, as in the 2017 paper. It is fast, and recovers more.",
	"nuclear":    "Y has nuclear norm at most n: the program that the 2014 appendix analyses. It is slow.",
}

var aboutParam = map[string]string{
	"nodes":     "the number of nodes",
	"size":      "the size of the smallest cluster",
	"clusters":  "the number of clusters (or type their sizes, as in 60,25)",
	"obs":       "the share of pairs that are seen",
	"snapshots": "the number of snapshots",
	"c":         "the constant that the theorems leave unknown",
	"seed":      "the number of the graph to draw",
}

// about says in a phrase what the control's number is.
func (c control) about(setting model.Setting) string {
	if text, found := aboutParam[c.name]; found {
		return text
	}
	where := " across clusters"
	if strings.HasSuffix(c.law(), "mu") {
		where = " inside clusters"
	}
	if strings.HasPrefix(c.name, "assume") {
		where += ", as assumed"
	}
	switch setting.Model {
	case model.Labels:
		return "this label's chance" + where
	case model.Gaussian:
		return "the mean" + where
	case model.Markov:
		return "the chance for an edge to " + c.hint + where
	}
	return "the chance of an edge" + where
}

// explain says in a sentence what the control does.
func (c control) explain(setting model.Setting) string {
	switch n := setting.N(); {
	case c.name == holdControl:
		return "More nodes help if they make the clusters larger, and hurt if they make more clusters."
	case c.name == labelsControl:
		return "Labels come and go at the end of the list."
	case c.name == "obs":
		return fmt.Sprintf("s is %s: about %.0f of %d.", c.about(setting), setting.Obs*float64(n*(n-1)/2), n*(n-1)/2)
	case c.param.Choices(setting) != nil:
		return aboutChoice[c.param.Get(setting)]
	}
	return c.symbol(setting) + " is " + c.about(setting) + "."
}

// value writes a slider's number: two decimals, or more if it has them.
func (c control) value(v float64) string {
	text := strconv.FormatFloat(v, 'f', -1, 64)
	switch _, decimals, _ := strings.Cut(text, "."); {
	case c.param.Whole():
	case len(decimals) < 2 && math.Abs(v) < 10:
		text = fmt.Sprintf("%.2f", v)
	case len(text) > 6:
		text = fmt.Sprintf("%.3g", v)
	}
	return minus(text)
}

func minus(text string) string { return strings.ReplaceAll(text, "-", "−") }

// signed writes a weight.
func signed(w float64) string {
	if w > 0 {
		return "+" + words.Column(w, 2)
	}
	return words.Column(w, 2)
}
