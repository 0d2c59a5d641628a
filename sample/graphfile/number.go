package graphfile

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// numbers reads the numbers of one file. "1,234" and "1.234" each have two
// meanings, so the decimal mark is learnt from the values that have only one.
type numbers struct {
	mark      byte // '.', ',', or 0 while no value has shown it
	semicolon bool // the file comes from a land where a point may group thousands
}

var (
	groupedByCommas = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$`)
	groupedByPoints = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?$`)
	groupedBySpaces = regexp.MustCompile(`^[-+−]?\d{1,3}([ '’\x{a0}\x{202f}]\d{3})+([.,]\d*)?$`)
	ungroup         = strings.NewReplacer(" ", "", "'", "", "’", "", "\u00a0", "", "\u202f", "")
)

// learn looks for the decimal mark among some values.
func (n *numbers) learn(values []string) {
	for _, text := range values {
		if n.mark != 0 {
			return
		}
		if len(text) < 2 || !strings.ContainsAny(text, ".,") {
			continue
		}
		_, asPoint := withMark(text, '.')
		if _, asComma := withMark(text, ','); asPoint && !asComma {
			n.mark = '.'
		} else if asComma && !asPoint {
			n.mark = ','
		}
	}
}

// withMark reads a finite number whose decimal mark is known.
func withMark(text string, mark byte) (float64, bool) {
	if v, ok := shortDecimal(text); ok && mark == '.' {
		return v, true
	}
	switch {
	case strings.EqualFold(text, "true"): // as R and pandas write a matrix of links
		return 1, true
	case strings.EqualFold(text, "false"):
		return 0, true
	case text == "" || text[0] > '9' && !strings.HasPrefix(text, "−"):
		return 0, false
	}
	if strings.ContainsAny(text, " '’\u00a0\u202f") && groupedBySpaces.MatchString(text) {
		text = ungroup.Replace(text)
	}
	text = strings.Replace(text, "−", "-", 1)
	group, grouped := ",", groupedByCommas
	if mark == ',' {
		group, grouped = ".", groupedByPoints
	}
	if strings.Contains(text, group) {
		if !grouped.MatchString(text) {
			return 0, false
		}
		text = strings.ReplaceAll(text, group, "")
	}
	return plainNumber(strings.Replace(text, ",", ".", 1))
}

// plainNumber reads a finite number as programs write it.
func plainNumber(text string) (float64, bool) {
	if len(text) == 1 {
		return float64(text[0] - '0'), text[0]-'0' <= 9
	}
	if v, ok := shortDecimal(text); ok {
		return v, true
	}
	v, err := strconv.ParseFloat(text, 64)
	// ParseFloat also takes Go's own 1_000 and 0x1p3.
	return v, err == nil && math.Abs(v) <= math.MaxFloat64 && strings.IndexByte(text, '_') < 0 && strings.IndexByte(text, 'x') < 0
}

// shortDecimal reads a number of at most 15 digits with no exponent. Its digits and the
// power of ten are both exact in a float64, so their quotient is correctly rounded.
func shortDecimal(text string) (float64, bool) {
	const exactDigits = 15
	digits := strings.TrimPrefix(text, "-")
	if len(digits) > exactDigits || digits == "" || digits == "." {
		return 0, false
	}
	whole, point := 0, -1
	for k := range len(digits) {
		switch c := digits[k]; {
		case isDigit(c):
			whole = 10*whole + int(c-'0')
		case c == '.' && point < 0:
			point = k
		default:
			return 0, false
		}
	}
	v := float64(whole)
	if point >= 0 {
		v /= powersOfTen[len(digits)-1-point]
	}
	if len(digits) < len(text) {
		v = -v
	}
	return v, true
}

var powersOfTen = [...]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14}

func (n numbers) parse(text string) (float64, error) {
	if len(text) == 1 && isDigit(text[0]) {
		return float64(text[0] - '0'), nil
	}
	return n.parseLong(text)
}

func (n numbers) parseLong(text string) (float64, error) {
	if n.mark == '.' || n.mark == 0 && !n.semicolon {
		if v, ok := plainNumber(text); ok {
			return v, nil
		}
	}
	if n.mark == ',' && strings.IndexByte(text, '.') < 0 {
		if v, ok := shortDecimal(strings.Replace(text, ",", ".", 1)); ok {
			return v, nil
		}
	}
	point, asPoint := withMark(text, '.')
	comma, asComma := withMark(text, ',')
	switch {
	case asComma && (n.mark == ',' || !asPoint && n.mark == 0):
		return comma, nil
	case asPoint && (n.mark == '.' || !asComma || point == comma):
		return point, nil
	case asPoint:
		return 0, fmt.Errorf("%s may mean %v or %v: save the numbers without thousands separators, in a file with commas between columns", quote(text), point, comma)
	case asComma:
		return 0, fmt.Errorf("%s has a decimal comma, but other numbers have a decimal point", quote(text))
	}
	return 0, fmt.Errorf("%s is not a finite number", quote(text))
}

func isNumber(text string) bool {
	if _, ok := withMark(text, '.'); ok {
		return true
	}
	_, ok := withMark(text, ',')
	return ok
}

// isMissing reports whether a cell says that its value is unknown.
func isMissing(text string) bool {
	switch text {
	case "", "?", "NA", "na", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null":
		return true
	}
	return false
}

// isText reports whether a cell holds something other than a number or a gap.
func isText(text string) bool { return !isMissing(text) && !isNumber(text) }

// all reports whether every value passes the test.
func all[T any](values []T, test func(T) bool) bool {
	for _, v := range values {
		if !test(v) {
			return false
		}
	}
	return true
}
