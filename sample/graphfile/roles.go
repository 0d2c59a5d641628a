package graphfile

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// details is the role of the dictionary that networkx ends each row with.
const details role = "attributes"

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

// parseRoles reads --columns.
func parseRoles(words []string) (roles, error) {
	var r roles
	for _, word := range words {
		one := role(strings.ToLower(strings.TrimSpace(word)))
		if !slices.Contains(roles{source, target, weight, label, moment, ignored}, one) {
			return nil, fmt.Errorf("--columns: %s is not a role; the roles are source, target, weight, label, time and -", quote(word))
		}
		if one != ignored && r.of(one) >= 0 {
			return nil, fmt.Errorf("--columns names %s twice", one)
		}
		r = append(r, one)
	}
	if r.of(source) < 0 || r.of(target) < 0 {
		return nil, errors.New("--columns needs a source and a target, as in --columns time,source,target")
	}
	return r, nil
}

// namedRoles returns the roles that a header names. Where it calls the two
// ends by words of its own, the rows must make them plain.
func namedRoles(header []string, rows []row) (roles, error) {
	r, names := noRoles(len(header)), keys(header)
	for _, one := range []role{weight, label, moment} {
		if at := findRole(header, one); at >= 0 {
			r[at] = one
		}
	}
	// Gephi's Label is a caption, beside its Type and Id.
	gephi := slices.Contains(names, "type") && slices.Contains(names, "id")
	if at := r.of(label); at >= 0 && (gephi && names[at] == "label" || len(rows) > 0 && all(column(rows, at), isMissing)) {
		r[at] = ignored
	}
	from, to, plain := findPair(header)
	if !plain {
		var free []int
		for c := range r {
			if r[c] == ignored && header[c] != "" {
				free = append(free, c)
			}
		}
		if len(free) == 2 {
			from, to, plain = free[0], free[1], true
		} else if len(header) <= widestGuess {
			from, plain = guessPair(rows, len(header))
			to = from + 1
		}
	}
	if !plain {
		return nil, fmt.Errorf("the header (%s) names no source and target: give each column's role, as in --columns %s", some(header), suggest(rows, len(header), min(1, slices.Index(header, "")+1)))
	}
	r[from], r[to] = source, target
	for _, at := range []int{from, to, r.of(weight), r.of(label), r.of(moment)} {
		if at >= 0 && slices.Contains(names[at+1:], names[at]) && names[at] != "" && len(header) > 2 {
			return nil, fmt.Errorf("two columns are both called %s: choose between them, as in --columns %s", quote(header[at]), r)
		}
	}
	return r, nil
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
	rows := make([]row, len(whole))
	for k, r := range whole {
		rows[k] = row{r.line, r.fields[skip:]}
	}
	prefix := noRoles(skip)
	switch width -= skip; {
	case width <= 2:
		return append(prefix, source, target), nil
	case width == 3 && skip == 0 && isDictionary(rows[0].at(2)):
		return roles{source, target, details}, nil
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
		if second[2] = moment; first[2] == ignored {
			second[2] = label
		}
	} else if paired {
		second = slices.Clone(first)
		second[0] = map[role]role{moment: ignored, ignored: moment}[first[0]]
	}
	return nil, errorAt(rows[0].line, "%d columns with no header to name them, and their values leave their roles open: give them with --columns %s or --columns %s",
		width+skip, slices.Concat(prefix, first), slices.Concat(prefix, second))
}

func pairsRecur(rows []row, from int) bool {
	pairs := map[[2]string]bool{}
	for _, r := range rows {
		pairs[[2]string{r.at(from), r.at(from + 1)}] = true
	}
	return 4*len(pairs) < 3*len(rows)
}

// guessPair returns the first of two neighbouring columns that plainly hold
// nodes: they are the only words in the table, or they share far more values
// than any other two, and yet seldom agree within a row.
func guessPair(rows []row, width int) (from int, plain bool) {
	var words []int
	var overlaps []float64
	for c := range width {
		values := column(rows, c)
		if slices.ContainsFunc(values, isText) && !areDates(values) {
			words = append(words, c)
		}
		if c > 0 {
			overlaps = append(overlaps, overlap(column(rows, c-1), values))
		}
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
	case len(words) == 2 && words[1] == words[0]+1:
		return words[0], true
	}
	return 0, false
}

// overlap is the share of two columns' values that are in both, or 0 if the
// columns agree in too many rows to be the ends of pairs.
func overlap(a, b []string) float64 {
	loops := 0
	for k := range a {
		if a[k] == b[k] {
			loops++
		}
	}
	inA, inB, shared := distinct(a), distinct(b), 0
	for v := range inA {
		if inB[v] {
			shared++
		}
	}
	either := len(inA) + len(inB) - shared
	// Some lists keep every node by a loop, but none has more loops than nodes.
	if either < 3 || 2*loops > len(a) || loops > either && 20*loops > len(a) {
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
		if c == from+2 && len(distinct(values)) <= 12 && len(distinct(values)) < len(values) {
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
	counter := rising && len(distinct(values)) == len(values) && series[len(series)-1]-series[0] == float64(len(series)-1)
	whole := all(series, func(v float64) bool { return v == float64(int64(v)) })
	switch {
	case slices.Min(series) >= firstUnixTime:
		return moment
	case c < from && whole && !counter:
		return moment
	case c == from+2 && (!rising || !whole || series[0] <= 0 && len(distinct(values)) <= 3):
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
