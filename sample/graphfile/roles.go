package graphfile

import (
	"slices"
	"strings"
)

// widestGuess is the most columns whose roles are guessed.
const widestGuess = 12

// roles holds the role of each column.
type roles []role

func noRoles(width int) roles { return slices.Repeat(roles{ignored}, width) }

func (r roles) of(one role) int { return slices.Index(r, one) }

func (r roles) String() string {
	words := make([]string, len(r))
	for k, one := range r {
		words[k] = string(one)
	}
	return strings.Join(words, ",")
}

// suggest returns likely roles for the rows' columns, with the pair's ends at from and from+1.
func suggest(rows []row, width, from int) roles {
	r := noRoles(min(max(width, from+2), widestGuess))
	if !counts(column(rows, 0)) {
		r[0] = moment
	}
	r[from], r[from+1] = source, target
	if from+2 < len(r) && !isText(rows[0].at(from+2)) {
		r[from+2] = weight
	}
	return r
}

// guessRoles returns the roles of columns that no header names, if the values
// make them plain. The first skip columns have none.
func guessRoles(whole []row, width, skip int) (roles, error) {
	prefix := noRoles(skip)
	width -= skip
	if width <= 2 {
		return append(prefix, source, target), nil
	}
	rows := whole
	if skip > 0 {
		rows = make([]row, len(whole))
		for k, r := range whole {
			rows[k] = row{r.line, r.fields[skip:]}
		}
	}
	from, plain := 0, false
	if width <= widestGuess {
		from, plain = guessPair(rows, width)
	}
	r, paired := noRoles(width), plain
	r[from], r[from+1] = source, target
	for c := 0; plain && c < width; c++ {
		if r[c] == ignored {
			one := guessRole(rows, c, from)
			plain = one == ignored || one != "" && r.of(one) < 0
			r[c] = one
		}
	}
	// Numbers beside a pair that keeps coming back are as likely to be times.
	if plain && (r.of(weight) < 0 || r.of(moment) >= 0 || !pairsRecur(rows, from)) {
		return append(prefix, r...), nil
	}
	first, second := suggest(rows, width, from), suggest(rows, width, 1-min(from, 1))
	if paired && from == 0 {
		second = slices.Clone(first)
		second[2] = moment
		if first[2] == ignored {
			second[2] = label
		}
	} else if paired {
		second = slices.Clone(first)
		second[0] = map[role]role{moment: ignored, ignored: moment}[first[0]]
	}
	return nil, errorAt(rows[0].line, "%d columns with no header to name them, and their values leave their roles open: give them with --columns %s or --columns %s%s",
		width+skip, slices.Concat(prefix, first), slices.Concat(prefix, second), orTable(rows))
}

func pairsRecur(rows []row, from int) bool {
	var nodes index
	var pairs listings
	for _, r := range rows {
		pairs.add(placeOf(nodes.intern(r.at(from)), nodes.intern(r.at(from+1)), 0), 1)
	}
	pairs.merge()
	return 4*pairs.len() < 3*len(rows)
}

// guessPair returns the first of two neighbouring columns that plainly hold
// nodes: they are the only words in the table, or they share far more values
// than any other two, and yet seldom agree within a row.
func guessPair(rows []row, width int) (from int, plain bool) {
	var words []int
	var overlaps []float64
	var previous *index
	for c := range width {
		values := new(index)
		for _, r := range rows {
			values.intern(r.at(c))
		}
		if slices.ContainsFunc(values.names, isText) && !areDates(values.names) {
			words = append(words, c)
		}
		if c > 0 {
			overlaps = append(overlaps, overlap(rows, c, previous, values))
		}
		previous = values
	}
	if len(overlaps) == 0 {
		return 0, false
	}
	best := slices.Max(overlaps)
	from = slices.Index(overlaps, best)
	overlaps[from] = 0
	rival := slices.Max(overlaps)
	switch {
	case best >= 0.2 && rival <= 0.6*best:
		return from, true
	// In a long list sorted by source, the first rows have few of the targets as sources.
	case len(rows) >= 10_000 && best >= 0.005 && rival <= best/10:
		return from, true
	case len(words) == 2 && words[1] == words[0]+1:
		return words[0], true
	}
	return 0, false
}

// overlap is the share of the values of columns c−1 and c that are in both, or 0
// if the columns agree in too many rows to be the ends of pairs.
func overlap(rows []row, c int, before, own *index) float64 {
	loops, shared := 0, 0
	for _, r := range rows {
		if r.at(c-1) == r.at(c) {
			loops++
		}
	}
	for _, v := range before.names {
		if own.has(v) {
			shared++
		}
	}
	either := before.len() + own.len() - shared
	// Some lists keep every node by a loop, but none has more loops than nodes.
	if either < 3 || 2*loops > len(rows) || loops > either && 20*loops > len(rows) {
		return 0
	}
	return float64(shared) / float64(either)
}

// guessRole returns the role of a column beside the pair at from, or "" if it is not plain.
func guessRole(rows []row, c, from int) role {
	values := column(rows, c)
	switch {
	case all(values, func(v string) bool { return v == "" }):
		return ignored
	case areDates(values):
		return moment
	case !all(values, isNumber):
		if c > from && (describes(rows, c, from) || describes(rows, c, from+1)) && len(rows[0].filled()) >= from+4 {
			return ignored // such as each person's class
		}
		if c == from+2 && distinct(values).len() <= min(12, len(values)-1) {
			return label
		}
		return ""
	}
	var style numbers
	style.learn(values)
	series := make([]float64, len(values))
	for k, text := range values {
		series[k], _ = style.parse(text)
	}
	rising := slices.IsSorted(series) && series[0] < series[len(series)-1]
	counter := rising && distinct(values).len() == len(values) && series[len(series)-1]-series[0] == float64(len(series)-1)
	whole := all(series, func(v float64) bool { return v == float64(int64(v)) })
	switch {
	case slices.Min(series) >= firstUnixTime:
		return moment
	case c < from && whole && !counter:
		return moment
	case c == from+2 && (!rising || !whole || series[0] <= 0 && distinct(values).len() <= 3):
		return weight
	}
	return ""
}

// describes reports whether column c holds a property of the node in another column.
func describes(rows []row, c, node int) bool {
	property := map[string]string{}
	return all(rows, func(r row) bool {
		known, seen := property[r.at(node)]
		property[r.at(node)] = r.at(c)
		return !seen || known == r.at(c)
	})
}
