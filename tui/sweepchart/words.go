package sweepchart

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/planted-explorer/planted/model"
	"github.com/planted-explorer/planted/sample/sweep"
)

// Percent writes a rate, or a dash for NaN.
func Percent(rate float64) string {
	if math.IsNaN(rate) {
		return "–"
	}
	return fmt.Sprintf("%.0f%%", 100*rate)
}

// Figure writes a number to three digits, or a dash for NaN.
func Figure(v float64) string {
	switch {
	case math.IsNaN(v):
		return "–"
	case math.IsInf(v, 0):
		return "∞"
	case math.Abs(v) >= 100:
		return strconv.FormatFloat(v, 'f', 0, 64)
	}
	return strconv.FormatFloat(v, 'g', 3, 64)
}

// Interval writes the 95% interval of a rate.
func Interval(t sweep.Tally) string {
	low, high := t.Interval()
	return fmt.Sprintf("%.0f–%.0f%%", 100*low, 100*high)
}

// Measured writes an estimate and its interval, to no more digits than the interval
// supports: "0.22" and "0.19–0.25", or with an open end "0.22" and "≥0.19".
func Measured(value, low, high float64) (estimate, interval string) {
	if math.IsNaN(value) || math.IsInf(value, 0) || value == 0 && !(high > low) {
		return Figure(value), ""
	}
	unit := math.Abs(value) / 10
	if width := high - low; width > 0 && !math.IsInf(width, 0) {
		unit = min(width/2, max(unit, math.Abs(high)/10))
	}
	decimals := int(min(max(-math.Floor(math.Log10(unit)), 0), 12))
	write := func(v float64) string {
		if math.IsInf(v, 0) {
			return Figure(v)
		}
		return strconv.FormatFloat(v, 'f', decimals, 64)
	}
	switch {
	case math.IsNaN(low) && math.IsNaN(high):
		return write(value), "unbounded"
	case math.IsNaN(high):
		return write(value), "≥" + write(low)
	case math.IsNaN(low):
		return write(value), "≤" + write(high)
	}
	return write(value), write(low) + "–" + write(high)
}

// Name names a value of a parameter, as in "T = 5" or "mle".
func Name(p model.Param, value string) string {
	if p.Symbol == p.Name && unicode.IsLetter(rune(value[0])) {
		return value
	}
	return p.Symbol + " = " + value
}

// Label names a parameter for an axis, as in "s, share of pairs observed".
func Label(p model.Param) string {
	if p.Symbol == p.Name {
		return p.Name
	}
	words, _, _ := strings.Cut(strings.NewReplacer(":", ",", " (", ",").Replace(p.Help), ",")
	return p.Symbol + ", " + words
}

// Words describes a setting in a line, leaving out the parameters that vary.
func Words(s model.Setting, varied ...string) string {
	varies := func(names ...string) bool {
		return slices.ContainsFunc(varied, func(v string) bool {
			whole, _, _ := strings.Cut(v, ".")
			return slices.Contains(names, whole)
		})
	}
	var words []string
	fixedSizes := !varies("nodes", "size", "clusters", "sizes")
	for _, p := range model.Params() {
		stated := slices.Contains(s.Args(), "--"+p.Name)
		switch {
		case p.Name == "nodes" && fixedSizes:
			words = append(words, s.PartitionWords())
		case p.Superseded, varies(p.Name), p.Name == "method" && varies("program"), p.Name == "sizes", varies("model") && p.Name != "obs" && !p.Whole():
		case p.Choices(s) != nil:
			words = append(words, p.Get(s))
		case p.Name == "nodes", p.Name == "size", p.Name == "clusters":
			if !fixedSizes && held(s, p, varied) {
				words = append(words, p.Symbol+" = "+p.Get(s))
			}
		case stated, p.Name == "obs":
			words = append(words, p.Symbol+" = "+p.Get(s))
		}
	}
	return strings.Join(words, " · ")
}

// held reports whether one of n, K and r stays as it is while the others vary.
func held(s model.Setting, count model.Param, varied []string) bool {
	for _, name := range varied {
		p, _ := model.Lookup(name)
		if name == "sizes" || p.Whole() && (count.Get(p.With(s, 2*p.Value(s))) != count.Get(s) || count.Get(p.With(s, p.Value(s)/2)) != count.Get(s)) {
			return false
		}
	}
	return true
}

func subtitle(s *sweep.Sweep) string {
	var varied []string
	for _, axis := range s.Axes() {
		varied = append(varied, axis.Param.Name)
	}
	return Words(s.Base(), varied...) + " · " + Graphs(s)
}

// Graphs says how many trials a sweep has had.
func Graphs(s *sweep.Sweep) string {
	if done, total := s.Count(sweep.Shard{}); done < total {
		return fmt.Sprintf("%d of %d graphs", done, total)
	}
	return fmt.Sprintf("%d graphs a point", s.Trials())
}
