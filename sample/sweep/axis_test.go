package sweep

import (
	"strings"
	"testing"
)

func TestSeedsVaryOverExactRanges(t *testing.T) {
	for text, want := range map[string]string{
		"seed=1:3":     "1 2 3",
		"seed=0:7:3":   "0 3 6",
		"seed=3:1:-1":  "3 2 1",
		"seed=1:4:x2":  "1 2 4",
		"seed=5:6,100": "5 6 100",
		"seed=18446744073709551614:18446744073709551615": "18446744073709551614 18446744073709551615",
		"seed=0:18446744073709551615":                    "",
		"seed=3:1":                                       "",
	} {
		axis, err := ParseAxis(text)
		if got := strings.Join(axis.Values, " "); got != want || (err != nil) != (want == "") {
			t.Errorf("%s: got %q, %v; want %q", text, got, err, want)
		}
	}
}
