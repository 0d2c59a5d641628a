package graphfile

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Limits on what is read.
const (
	maxNodes     = 10_000
	maxSnapshots = 10_000
	maxBytes     = 1 << 30
	maxLine      = 1 << 20
	maxDepth     = 100
)

var (
	errTooLarge = errors.New("the file holds more than 1 GiB of text: cut it down to the rows and columns that matter")
	errTooMany  = errors.New("more than 10,000 nodes: cluster a part of the graph, such as its best-connected nodes")
	errTooDeep  = errors.New("nested more than 100 deep: export the graph as an edge list")
)

const gzipMagic = "\x1f\x8b"

// checkSize refuses input past the limit before any of it is parsed, where its
// size can be known: in a file, or once gzip data is in hand. It returns a
// reader of the same input.
func checkSize(ctx context.Context, r io.Reader) (io.Reader, error) {
	if file, ok := r.(io.Seeker); ok {
		if start, err := file.Seek(0, io.SeekCurrent); err == nil {
			end, _ := file.Seek(0, io.SeekEnd)
			if _, err := file.Seek(start, io.SeekStart); err != nil {
				return nil, err
			}
			if end-start > maxBytes {
				return nil, errTooLarge
			}
		}
	}
	raw := bufio.NewReader(r)
	if magic, _ := raw.Peek(2); string(magic) != gzipMagic {
		return raw, nil
	}
	packed, err := io.ReadAll(&meter{ctx, raw, maxBytes})
	if err != nil {
		return nil, err
	}
	const bestRatio = 1032 // of deflate
	if len(packed) > maxBytes/bestRatio {
		text, err := decode(ctx, bytes.NewReader(packed))
		if err == nil {
			_, err = io.Copy(io.Discard, text)
		}
		if err != nil {
			return nil, err
		}
	}
	return bytes.NewReader(packed), nil
}

// decode unpacks gzip and turns text with a byte-order mark into UTF-8.
func decode(ctx context.Context, r io.Reader) (*bufio.Reader, error) {
	raw := bufio.NewReader(r)
	r = raw
	if magic, _ := raw.Peek(2); string(magic) == gzipMagic {
		unpacked, err := gzip.NewReader(raw)
		if err != nil {
			return nil, readError(err)
		}
		r = unpacked
	}
	r = &meter{ctx, r, maxBytes}
	return bufio.NewReaderSize(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), 1<<16), nil
}

func readError(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, gzip.ErrChecksum) {
		return fmt.Errorf("the gzip data is damaged or cut short (%w)", err)
	}
	return err
}

// meter stops a reader when it is cancelled or has given too much.
type meter struct {
	ctx  context.Context
	r    io.Reader
	left int
}

func (m *meter) Read(p []byte) (int, error) {
	if err := m.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := m.r.Read(p)
	if m.left -= n; m.left < 0 {
		return 0, errTooLarge
	}
	return n, readError(err)
}

// line is a line of text and its number, from 1.
type line struct {
	number int
	text   string
}

// lines reads text line by line, and can look ahead.
type lines struct {
	scanner *bufio.Scanner
	count   int
	ahead   []line
	err     error
	// asString turns the scanner's bytes into a line's text.
	asString func([]byte) string
}

func newLines(r io.Reader) *lines {
	scanner := bufio.NewScanner(r)
	scanner.Buffer(make([]byte, 1<<16), maxLine+len("\r\n"))
	scanner.Split(splitLines)
	return &lines{scanner: scanner, asString: func(b []byte) string { return string(b) }}
}

// splitLines ends a line at LF, CR LF or a bare CR.
func splitLines(data []byte, atEOF bool) (advance int, token []byte, err error) {
	const stride = 512 // so that a file with no LF is not searched to its end for every line
	for from := 0; from < len(data); from += stride {
		part := data[from:min(from+stride, len(data))]
		lf := bytes.IndexByte(part, '\n')
		if lf >= 0 {
			part = part[:lf]
		}
		switch cr := from + bytes.IndexByte(part, '\r'); {
		case cr < from && lf < 0:
			continue
		case cr < from:
			return from + lf + 1, data[:from+lf], nil
		case cr+1 == len(data) && !atEOF:
			return 0, nil, nil
		case cr+1 < len(data) && data[cr+1] == '\n':
			return cr + 2, data[:cr], nil
		default:
			return cr + 1, data[:cr], nil
		}
	}
	if atEOF && len(data) > 0 {
		return len(data), data, nil
	}
	return 0, nil, nil
}

func (l *lines) scan() (line, bool) {
	if l.err != nil {
		return line{}, false
	}
	more := l.scanner.Scan()
	l.count++
	// After a failed read the scanner still hands over what it holds, which may be half a line.
	switch text, err := l.scanner.Bytes(), l.scanner.Err(); {
	case errors.Is(err, bufio.ErrTooLong) || len(text) > maxLine:
		l.err = errorAt(l.count, "longer than 1 MiB: put each pair, or each row of a matrix, on a line of its own")
	case err != nil || !more:
		l.err = err
	case bytes.IndexByte(text, 0) >= 0 || !utf8.Valid(text):
		l.err = errorAt(l.count, "not UTF-8 text: save the file as CSV in UTF-8, plain or gzipped")
	default:
		return line{l.count, l.asString(text)}, true
	}
	return line{}, false
}

// next returns the next line, or false at the end or on an error, which l.err then holds.
func (l *lines) next() (line, bool) {
	if len(l.ahead) == 0 {
		return l.scan()
	}
	first := l.ahead[0]
	l.ahead = l.ahead[1:]
	return first, true
}

// peek returns the coming lines without consuming them: enough to hold count
// lines of content or size bytes.
func (l *lines) peek(count, size int) []line {
	for k := 0; count > 0 && size > 0; k++ {
		if k == len(l.ahead) {
			next, ok := l.scan()
			if !ok {
				break
			}
			l.ahead = append(l.ahead, next)
		}
		text := l.ahead[k].text
		if size -= len(text) + 1; strings.TrimSpace(text) != "" && !isComment(text) {
			count--
		}
	}
	return l.ahead
}

func isComment(text string) bool {
	text = strings.TrimLeft(text, " \t")
	return strings.HasPrefix(text, "#") && !spreadsheetError.MatchString(text) || strings.HasPrefix(text, "%")
}

var spreadsheetError = regexp.MustCompile(`^#(N/A|DIV/0!|VALUE!|REF!|NAME\?|NUM!)`)

func errorAt(line int, format string, args ...any) error {
	return fmt.Errorf("line %d: %w", line, fmt.Errorf(format, args...))
}

// quote shows a piece of the file in a message, shortened and with no control characters.
func quote(text string) string {
	const most = 40
	if utf8.RuneCountInString(text) > most {
		return fmt.Sprintf("%.*q...", most, text)
	}
	return fmt.Sprintf("%q", text)
}
