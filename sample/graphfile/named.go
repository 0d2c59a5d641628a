package graphfile

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// toldRoles reads --columns for a file of so many columns: a role for each in turn, or roles by name.
func toldRoles(words, header []string, width int) (roles, error) {
	var r roles
	byName := namesIn(words) != nil
	if byName {
		r = noRoles(len(header))
	}
	for _, word := range words {
		text, name, named := strings.Cut(word, "=")
		one := role(strings.ToLower(strings.TrimSpace(text)))
		at := findName(header, strings.TrimSpace(name))
		switch {
		case !slices.Contains(roles{source, target, weight, label, moment, ignored}, one):
			return nil, fmt.Errorf("--columns: %s is not a role; the roles are source, target, weight, label, time and -", quote(text))
		case one != ignored && one != moment && r.of(one) >= 0:
			return nil, fmt.Errorf("--columns names %s twice", one)
		case !byName:
			r = append(r, one)
		case !named && (one == source || one == target):
		case !named:
			return nil, fmt.Errorf("--columns gives some roles by name, so %s needs one too, as in %[1]s=NAME", one)
		case header == nil:
			return nil, errors.New("--columns gives roles by name, but the file has no header")
		case at < 0 || name == "":
			return nil, fmt.Errorf("--columns %s: the names are %s", quote(word), some(header))
		default:
			r[at] = one
		}
	}
	if from, to, found := findPair(header); byName && found && r.of(source)+r.of(target) == -2 && r[from] == ignored && r[to] == ignored {
		r[from], r[to] = source, target
	}
	switch {
	case r.of(source) < 0 || r.of(target) < 0:
		return nil, errors.New("--columns needs a source and a target, as in --columns time,source,target or --columns source=NAME,target=NAME")
	case len(r) > width:
		return nil, fmt.Errorf("--columns gives %d roles, but the file has %s", len(r), count(width, "column"))
	}
	return r, nil
}

// namesIn returns the names to which --columns gives roles.
func namesIn(words []string) (names []string) {
	for _, word := range words {
		if _, name, named := strings.Cut(word, "="); named {
			names = append(names, strings.TrimSpace(name))
		}
	}
	return names
}

// namedColumns are the columns of a table with a header, or the attributes of a file's edges.
type namedColumns struct {
	header []string
	values func(c int) []string // the first of a column's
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
	if plain && isSpan(header, rows, from, to) {
		return nil, fmt.Errorf("%s and %s may be the two nodes, or when a tie began and ended: give the roles, as in --columns source=NAME,target=NAME",
			quote(header[from]), quote(header[to]))
	}
	if !plain {
		from, to, plain = unnamedPair(header, rows, r)
	}
	if !plain {
		return nil, fmt.Errorf("the header (%s) names no source and target: give each column's role, as in --columns %s%s",
			some(header), suggest(rows, len(header), min(1, slices.Index(header, "")+1)), orTable(rows))
	}
	r[from], r[to] = source, target
	for at, one := range r {
		if one != ignored && slices.Contains(names[at+1:], names[at]) && names[at] != "" && len(header) > 2 {
			return nil, fmt.Errorf("two columns are both called %s: choose between them, as in --columns %s", quote(header[at]), r)
		}
	}
	return r, namedColumns{header, func(c int) []string { return column(rows, c) }}.complete(r)
}

// orTable offers --bipartite for rows that may be those of a table of numbers.
func orTable(rows []row) string {
	if all(rows, func(r row) bool { return !slices.ContainsFunc(r.fields[1:], isText) }) {
		return "; for a table of rows by columns, pass --bipartite"
	}
	return ""
}

// unnamedPair finds the two ends under a header that has its own words for them.
func unnamedPair(header []string, rows []row, r roles) (from, to int, plain bool) {
	var free []int
	for c := range r {
		if r[c] == ignored && header[c] != "" {
			free = append(free, c)
		}
	}
	switch {
	case len(free) == 2:
		return free[0], free[1], true
	case len(header) > widestGuess:
		return 0, 0, false
	}
	from, plain = guessPair(rows, len(header))
	return from, from + 1, plain
}

// isSpan reports whether columns called from and to hold times, while two others could be the pair.
func isSpan(header []string, rows []row, from, to int) bool {
	if key(header[from]) != "from" {
		return false
	}
	words := 0
	for c, name := range header {
		ofEnd := strings.Contains(key(name), "from") || strings.HasPrefix(key(name), "to")
		switch {
		case ofEnd || name == "":
		case twinStem(name, row{fields: header}.at(c+1)) != "":
			words += 2
		case findRole([]string{name}, label) < 0 && !slices.Contains([]string{"type", "id"}, key(name)) && isText(rows[0].at(c)):
			words++
		}
	}
	return words >= 2 && (areDates(column(rows, from)) || all(rows, func(r row) bool {
		start, isTime := plainNumber(r.at(from))
		end, ended := plainNumber(r.at(to))
		return isTime && (!ended || start <= end)
	}))
}

// complete gives a role to any column that must not be dropped in silence, or asks for one.
func (n namedColumns) complete(r roles) error {
	if err := n.completeTime(r); err != nil {
		return err
	}
	if r.of(weight) >= 0 || r.of(label) >= 0 {
		return nil
	}
	var spare []int
	for c, one := range r {
		if one == ignored && n.mayBeValues(c) {
			spare = append(spare, c)
		}
	}
	if len(spare) == 0 {
		return nil
	}
	name := n.header[spare[0]]
	if len(spare) == 1 && slices.ContainsFunc(wordsOf(name), func(w string) bool { return slices.Contains(amountWords, w) }) {
		r[spare[0]] = weight
		return nil
	}
	with := slices.Clone(r)
	with[spare[0]] = weight
	return fmt.Errorf("%s holds numbers, and its name does not say what they are: use it with --columns %s (or as label or time), or leave it out with --columns %s",
		quote(name), with, r)
}

var (
	// amountWords in its name make a lone column of numbers the weight.
	amountWords = slices.Concat(roleWords[weight], []string{
		"correlation", "corr", "cor", "distance", "dist", "dissimilarity", "cost", "length", "duration", "amount",
		"affinity", "counts", "n", "wt", "volume", "flow", "capacity", "intensity",
	})
	// otherWords in its name say that a column numbers the rows, or describes one end of the pair.
	otherWords = []string{"id", "key", "index", "idx", "unnamed", "row", "source", "target", "from", "to", "src", "dst"}
	nameWord   = regexp.MustCompile(`\p{Lu}?[\p{Ll}\p{Lo}]+|\p{Lu}+`)
)

// wordsOf splits a name such as dist_km or edgeId.
func wordsOf(name string) []string { return keys(nameWord.FindAllString(name, -1)) }

// mayBeValues reports whether a column has numbers or signs that differ, and may say something of the pairs.
func (n namedColumns) mayBeValues(c int) bool {
	const plainlyCounting = 6
	name, names := n.header[c], row{fields: n.header}
	if name == "" || isTimeName(name) || twinStem(name, names.at(c+1)) != "" || twinStem(names.at(c-1), name) != "" ||
		slices.ContainsFunc(wordsOf(name), func(w string) bool { return slices.Contains(otherWords, w) }) {
		return false
	}
	values := slices.DeleteFunc(slices.Clone(n.values(c)), isMissing)
	return varies(values) && all(values, func(v string) bool { return isNumber(v) || signOf(v) != 0 }) &&
		(len(values) < plainlyCounting || !counts(values))
}

func varies(values []string) bool {
	return slices.ContainsFunc(values, func(v string) bool { return v != values[0] })
}

// dateParts are the names of columns that may hold a part of a time, the largest first.
var dateParts = []string{"year", "quarter", "month", "week", "day", "date", "hour", "minute", "time"}

func isTimeName(name string) bool {
	return slices.Contains(dateParts, key(name)) || slices.Contains(roleWords[moment], key(name))
}

// completeTime joins the columns over which a time is spread, or asks which to use.
func (n namedColumns) completeTime(r roles) error {
	at := r.of(moment)
	if at < 0 {
		return nil
	}
	var parts []int
	var names []string
	for _, name := range dateParts {
		c := slices.Index(keys(n.header), name)
		if c >= 0 && (r[c] == ignored || c == at) && len(n.values(c)) > 0 {
			parts, names = append(parts, c), append(names, name)
		}
	}
	first := func(name string) string {
		if k := slices.Index(names, name); k >= 0 {
			return n.values(parts[k])[0]
		}
		return ""
	}
	use := func(used ...string) {
		r[at] = ignored
		for _, name := range used {
			r[parts[slices.Index(names, name)]] = moment
		}
	}
	ofDay, date := timeOfDay.MatchString(first("time")), first("date")
	wholeDate := date != "" && (!isNumber(date) || len(date) > 2)
	switch spread := strings.Join(names, " "); {
	case len(parts) < 2 || !slices.Contains(parts, at):
	case wholeDate && ofDay && !strings.Contains(date, ":"):
		use("date", "time")
	case wholeDate && areDates([]string{first("time")}) && !ofDay:
		use("time")
	case wholeDate && (strings.Contains(date, ":") || first("hour")+first("time") == ""):
	case key(n.header[at]) == "time" && !ofDay:
	case spread == "year month", spread == "year month day", spread == "year month date", spread == "year month day time":
		use(names...)
	default:
		parts = slices.DeleteFunc(parts, func(c int) bool { return !varies(n.values(c)) })
		if len(parts) > 1 {
			return fmt.Errorf("the time is spread over the columns %s: join them into one date, or choose one, as in --columns %s", some(names), r)
		}
		if len(parts) == 1 {
			r[at], r[parts[0]] = ignored, moment
		}
	}
	return nil
}

var timeOfDay = regexp.MustCompile(`^\d\d?:\d\d`)
