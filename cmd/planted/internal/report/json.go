// Package report turns results into the text, JSON and CSV that the commands
// print. The JSON names are a contract: add to them, and rename nothing.
package report

import (
	"encoding/json"
	"io"
	"math"
)

// Format is the version that every top-level JSON object carries.
const Format = 1

// Number is a float64 that JSON can hold: infinity is "inf", and NaN, which means
// that the value does not apply, is null.
type Number float64

// MarshalJSON implements json.Marshaler.
func (n Number) MarshalJSON() ([]byte, error) {
	switch v := float64(n); {
	case math.IsNaN(v):
		return []byte("null"), nil
	case math.IsInf(v, 1):
		return []byte(`"inf"`), nil
	case math.IsInf(v, -1):
		return []byte(`"-inf"`), nil
	}
	return json.Marshal(float64(n) + 0) // adding 0 turns −0 into 0
}

// WriteJSON writes a report as one line.
func WriteJSON[T any](w io.Writer, report T) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(report)
}

// orNull returns nil for empty text.
func orNull(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}
