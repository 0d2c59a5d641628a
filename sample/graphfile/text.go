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
	maxNodes     = 10_000_000
	maxWeights   = 10_000 // the rows of a matrix of weights
	maxSnapshots = 10_000
	maxBytes     = 1 << 30
	maxLine      = 1 << 20
	maxDepth     = 100
)

var (
	errTooLarge = errors.New("the file holds more than 1 GiB of text: cut it down to the rows and columns that matter")
	errTooMany  = errors.New("more than 10,000,000 nodes: cluster a part of the graph, such as its best-connected nodes")
	errTooDeep  = errors.New("nested more than 100 deep: export the graph as an edge list")
)

// headSize is how much of a file tells its format.
const headSize = 1 << 16

const gzipMagic = "\x1f\x8b"

// sizeOf returns the bytes that are left in a file, or 0 for a stream.
func sizeOf(r io.Reader) (int64, error) {
	file, ok := r.(io.Seeker)
	if !ok {
		return 0, nil
	}
	start, err := file.Seek(0, io.SeekCurrent)
	if err != nil {
		return 0, nil // a pipe
	}
	end, _ := file.Seek(0, io.SeekEnd)
	_, err = file.Seek(start, io.SeekStart)
	return end - start, err
}

// checkSize refuses input past the limit before any of it is parsed, where its
// size can be known: in a file, or once gzip data is in hand. It returns a
// reader of the same input.
func checkSize(ctx context.Context, r io.Reader) (io.Reader, error) {
	switch size, err := sizeOf(r); {
	case err != nil:
		return nil, err
	case size > maxBytes:
		return nil, errTooLarge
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
	text := bufio.NewReaderSize(&meter{ctx, r, maxBytes}, headSize)
	start, err := text.Peek(1)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if len(start) == 0 || start[0] < 0xef { // no mark, so a copy is spared
		return text, nil
	}
	return bufio.NewReaderSize(transform.NewReader(text, unicode.BOMOverride(transform.Nop)), headSize), nil
}

// openText returns a file's text. A workbook's only sheet, or an array, comes as text with its separator.
func openText(ctx context.Context, r io.Reader) (io.Reader, separator, error) {
	text, err := decode(ctx, r)
	if err != nil {
		return nil, 0, err
	}
	switch head, _ := text.Peek(len(numpyMagic)); {
	case strings.HasPrefix(string(head), zipMagic):
		sheet, _, err := sheetText(ctx, text, "")
		return sheet, ',', err
	case string(head) == numpyMagic:
		a, err := readArray(text)
		return a.text(), ',', err
	}
	return text, 0, nil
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

func isComment(text string) bool {
	text = strings.TrimLeft(text, " \t")
	return strings.HasPrefix(text, "#") && !isSpreadsheetError(text) || strings.HasPrefix(text, "%")
}

var spreadsheetError = regexp.MustCompile(`^#(N/A|DIV/0!|VALUE!|REF!|NAME\?|NUM!)`)

func isSpreadsheetError(text string) bool {
	return strings.HasPrefix(text, "#") && spreadsheetError.MatchString(text)
}

var total = regexp.MustCompile(`(?i)^((grand |sub)?totals?|sum)(:.*|( of)? (nodes|rows|count)\b.*| [\d(].*)?$`)

// isTotal reports whether a name is what a spreadsheet calls a last row of sums.
func isTotal(name string) bool {
	return len(name) > 2 && strings.IndexByte("GSTgst", name[0]) >= 0 && strings.IndexByte("rouROU", name[1]) >= 0 && total.MatchString(name)
}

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
