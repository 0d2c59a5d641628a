package graphfile

import (
	"cmp"
	"encoding/binary"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
)

func isDigit(c byte) bool { return c-'0' <= 9 }

// cutNumber parts the digits that text starts with, less their leading zeros, from the rest.
func cutNumber(text string) (digits, rest string) {
	start := 0
	for start < len(text) && text[start] == '0' {
		start++
	}
	end := start
	for end < len(text) && isDigit(text[end]) {
		end++
	}
	return text[start:end], text[end:]
}

// compareNatural orders text with its runs of digits taken as numbers.
func compareNatural(a, b string) int {
	x, y := a, b
	for x != "" && y != "" {
		if !isDigit(x[0]) || !isDigit(y[0]) {
			if x[0] != y[0] {
				return cmp.Compare(x[0], y[0])
			}
			x, y = x[1:], y[1:]
			continue
		}
		var m, n string
		m, x = cutNumber(x)
		n, y = cutNumber(y)
		if m != n {
			return cmp.Or(cmp.Compare(len(m), len(n)), strings.Compare(m, n))
		}
	}
	return cmp.Or(cmp.Compare(len(x), len(y)), strings.Compare(a, b))
}

// naturalPrefix returns 16 bytes whose order never contradicts compareNatural:
// the start of the name, with each run of digits behind its length.
func naturalPrefix(name string) (high, low uint64) {
	var prefix [16]byte
	for at := 0; at < len(prefix) && name != ""; {
		if !isDigit(name[0]) {
			prefix[at] = name[0]
			name = name[1:]
			at++
			continue
		}
		var digits string
		digits, name = cutNumber(name)
		at += copy(prefix[at:], []byte{'0', byte(min(len(digits), len(prefix)))})
		if len(digits) >= len(prefix) {
			break
		}
		at += copy(prefix[at:], digits)
	}
	return binary.BigEndian.Uint64(prefix[:8]), binary.BigEndian.Uint64(prefix[8:])
}

// naturalOrder returns the places of the names, in the order of compareNatural.
func (x *index) naturalOrder() []int32 {
	order := make([]int32, 0, x.len())
	if x.hashed == 0 {
		for _, page := range x.pages {
			for k := 0; page != nil && k < pageSize; k++ {
				if page[k] != 0 {
					order = append(order, page[k]-1)
				}
			}
		}
		return order
	}
	type entry struct {
		high, low uint64
		place     int32
	}
	entries := make([]entry, x.len())
	for place, name := range x.names {
		high, low := naturalPrefix(name)
		entries[place] = entry{high, low, int32(place)}
	}
	slices.SortFunc(entries, func(a, b entry) int {
		switch {
		case a.high != b.high:
			return cmp.Compare(a.high, b.high)
		case a.low != b.low:
			return cmp.Compare(a.low, b.low)
		}
		return compareNatural(x.names[a.place], x.names[b.place])
	})
	for _, e := range entries {
		order = append(order, e.place)
	}
	return order
}

// lookalikes quotes two names that differ only in case, spacing, a final stop or
// the spelling of a number, if there are any.
func (x *index) lookalikes() string {
	if x.hashed == 0 {
		return ""
	}
	var forms index // the plain forms of the names that are not plain themselves
	var owners []string
	for _, name := range x.names {
		plain := plainForm(name)
		if plain == name {
			continue
		}
		other := plain
		if at := forms.intern(plain); at < len(owners) {
			other = owners[at]
		} else if !x.has(plain) {
			owners = append(owners, name)
			continue
		}
		pair := slices.SortedFunc(slices.Values([]string{other, name}), compareNatural)
		return quote(pair[0]) + " and " + quote(pair[1])
	}
	return ""
}

func plainForm(name string) string {
	const exactDigits = 15
	if !isPlainASCII(name) || strings.Contains(name, "  ") {
		name = strings.Join(strings.Fields(norm.NFKC.String(name)), " ")
	}
	name = strings.TrimSuffix(strings.ToLower(name), ".")
	if name == "" || name[0] > '9' || len(name) > exactDigits {
		return name
	}
	if v, ok := plainNumber(name); ok {
		return strconv.FormatFloat(v, 'f', -1, 64)
	}
	return name
}
