package graphfile

import (
	"math/bits"
	"slices"
	"strings"
)

// separator parts the fields of a row.
type separator byte

// blanks stands for any run of spaces and tabs.
const blanks separator = ' '

// separators are in order of preference: a file with semicolons may have decimal
// commas, and one with commas may have spaces in its names.
var separators = []separator{'\t', ';', ',', '|', blanks}

// split appends the trimmed fields of text to fields. It reports whether the
// last of them opens a quotation that the text does not close.
func (s separator) split(fields []string, text string) (_ []string, open bool) {
	padding := " \t"
	switch s {
	case '\t':
		padding = " "
	case blanks:
		text = strings.TrimSpace(text)
		if text == "" {
			return fields, false
		}
	}
	for {
		if text != "" && text[0] <= ' ' {
			text = strings.TrimLeft(text, padding)
		}
		end := s.index(text)
		field := text[:end]
		switch {
		case strings.HasPrefix(text, `"`):
			inner, after, closed := s.unquote(text)
			if !closed {
				return append(fields, text), true
			}
			// Text after the closing quote means that the quotes are part of a name.
			if rest := s.index(text[after:]); strings.TrimSpace(text[after:after+rest]) == "" {
				field, end = inner, after+rest
			}
		case isDictionary(text):
			field, end = text, len(text)
		}
		fields = append(fields, strings.TrimSpace(field))
		if end == len(text) {
			return fields, false
		}
		text = text[end+1:]
	}
}

// splitPlain is split for the first line of a block of text, eight bytes at a time. It
// returns the line's length with its LF, or 0 if the line needs more care than this gives.
func (s separator) splitPlain(fields []string, text string) (_ []string, length int) {
	const ones = 0x0101010101010101
	own, other := ones*uint64(s), ones*uint64(s)
	if s == blanks {
		other = ones * '\t'
	}
	start := 0
	for at := 0; at+8 <= len(text); at += 8 {
		eight := word(text[at:])
		for ends := zeroBytes(eight^own) | zeroBytes(eight^other) | zeroBytes(eight^ones*'\n'); ends != 0; ends &= ends - 1 {
			end := at + bits.TrailingZeros64(ends)/8
			field := text[start:end]
			switch {
			case field != "" && !wrapping[field[0]] && !wrapping[field[len(field)-1]]:
				fields = append(fields, field)
			case field != "":
				inner, plain := unwrap(field)
				if !plain || inner == "" && s == blanks {
					return fields, 0
				}
				fields = append(fields, inner)
			case s != blanks:
				fields = append(fields, "")
			}
			start = end + 1
			if text[end] == '\n' {
				return fields, start
			}
		}
	}
	return fields, 0
}

// zeroBytes has the top bit set in each byte of x that is 0.
func zeroBytes(x uint64) uint64 {
	const low = 0x7f7f7f7f7f7f7f7f
	return ^(x&low + low | x | low)
}

// wrapping marks the bytes that may start or end a space, a quotation or a dictionary.
var wrapping = func() (marks [256]bool) {
	for c := range marks {
		marks[c] = c <= ' ' || c == '"' || c == '{' || c >= 0x80
	}
	return marks
}()

// unwrap takes the spaces and quotes off a field, and reports whether that is all it needs.
func unwrap(field string) (inner string, plain bool) {
	if len(field) > 1 && field[0] == '"' && field[len(field)-1] == '"' {
		field = field[1 : len(field)-1]
	}
	inner = strings.TrimSpace(field)
	return inner, strings.IndexByte(inner, '"') < 0 && !strings.HasPrefix(inner, "{'") && !strings.HasSuffix(inner, `\`)
}

// index returns where the first field of text ends.
func (s separator) index(text string) int {
	end := strings.IndexByte(text, byte(s))
	if end < 0 {
		end = len(text)
	}
	if s == blanks {
		if tab := strings.IndexByte(text[:end], '\t'); tab >= 0 {
			return tab
		}
	}
	return end
}

// unquote reads the quotation that text starts with. A quote inside it is
// doubled, or follows a backslash as in R's write.table.
func (s separator) unquote(text string) (inner string, after int, closed bool) {
	escapes := false
	for k := 1; k < len(text); k++ {
		switch rest := text[k:]; {
		case strings.HasPrefix(rest, `""`), s == blanks && strings.HasPrefix(rest, `\"`):
			escapes = true
			k++
		case rest[0] == '"' && escapes:
			return unescaper.Replace(text[1:k]), k + 1, true
		case rest[0] == '"':
			return text[1:k], k + 1, true
		}
	}
	return "", 0, false
}

var unescaper = strings.NewReplacer(`""`, `"`, `\"`, `"`)

// isDictionary reports whether text is a Python dictionary, as networkx ends a row with.
func isDictionary(text string) bool {
	return strings.HasPrefix(text, "{'") && strings.HasSuffix(strings.TrimSpace(text), "}") || text == "{}"
}

func opensDictionary(field string) bool { return strings.Index(field, " {'") > 0 }

// findSeparator returns the separator that cuts the lines most evenly.
func findSeparator(sample []line) separator {
	best, bestScore, bestWidth := separator(','), 0, 0
	for _, s := range separators {
		rows := map[int]int{} // by width
		named, numeric := 0, true
		var fields []string
		for _, l := range sample {
			if isComment(l.text) || isRule(l.text) || isFence(l.text) {
				continue
			}
			fields, _ = s.split(fields[:0], l.text)
			// The commas of a dictionary part nothing outside it.
			if s != blanks && slices.ContainsFunc(fields, opensDictionary) {
				continue
			}
			rows[len(fields)]++
			numeric = numeric && !slices.ContainsFunc(fields, isText)
			if namesPair(fields) {
				named = 1
			}
		}
		score, width := 0, 0
		for w, count := range rows {
			if w > 1 && (count > score || count == score && w > width) {
				score, width = count, w
			}
		}
		score += named
		if score == 0 {
			continue
		}
		// "1 2 0,5" is three numbers. A title with a space in it must not tip the balance.
		allNumbers := s == blanks && best == ',' && numeric && width >= bestWidth && score >= bestScore
		if allNumbers || score > bestScore && (bestScore == 0 || s != blanks || 2*score > 3*bestScore || best == '\t') {
			best, bestScore, bestWidth = s, score, width
		}
	}
	return best
}
