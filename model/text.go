package model

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// number writes v with the fewest digits that read back as v.
func number(v float64) string { return strconv.FormatFloat(v, 'g', -1, 64) }

// significant rounds v to a number of decimal digits.
func significant(v float64, digits int) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'g', digits, 64), 64)
	return rounded
}

func numbers(values []float64) string {
	texts := make([]string, len(values))
	for i, v := range values {
		texts[i] = number(v)
	}
	return strings.Join(texts, ",")
}

func names(weightings []Weighting) []string {
	texts := make([]string, len(weightings))
	for i, w := range weightings {
		texts[i] = string(w)
	}
	return texts
}

func choiceError(flag, value string, choices []string) error {
	return fmt.Errorf("--%s %q: choose from %s", flag, value, strings.Join(choices, ", "))
}

func parseReal(text string, low, high float64) (float64, error) {
	v, err := strconv.ParseFloat(text, 64)
	if err != nil || !(v >= low && v <= high) {
		return 0, fmt.Errorf("must be a number from %s to %s", number(low), number(high))
	}
	return v + 0, nil // adding 0 turns −0 into 0
}

func parseCount(text string, low, high int) (int, error) {
	v, err := strconv.Atoi(text)
	if power, notReal := strconv.ParseFloat(text, 64); notReal == nil && strings.ContainsAny(text, "eE") && power <= float64(high) && power == math.Floor(power) {
		v, err = int(power), nil // as in 1e6
	}
	if err != nil || v < low || v > high {
		return 0, fmt.Errorf("must be a whole number from %d to %d", low, high)
	}
	return v, nil
}

func parseList[T int | float64](text string, parse func(string) (T, error)) ([]T, error) {
	items := strings.Split(text, ",")
	values := make([]T, len(items))
	for i, item := range items {
		var err error
		if values[i], err = parse(strings.TrimSpace(item)); err != nil {
			if len(items) > 1 {
				err = fmt.Errorf("entry %d %w", i+1, err)
			}
			return nil, err
		}
	}
	return values, nil
}
