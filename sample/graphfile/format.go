package graphfile

import (
	"bufio"
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
)

type reader func(*builder, *bufio.Reader) error

// format is a kind of file that is read, or one that is known only to be refused by name.
type format struct {
	name    string
	aliases []string // for Options.Format, such as the usual ending of a file's name
	start   string   // a pattern for its first bytes, with those outside ASCII as ?
	read    reader
}

const (
	zipMagic   = "PK\x03\x04"
	numpyMagic = "\x93NUMPY"
)

// formats are tried in order. What none of them starts like is a table.
var formats = []format{
	{name: "edges", aliases: []string{"edgelist", "list"}, read: readTable},
	{name: "matrix", read: readTable},
	{name: "table", aliases: []string{"csv", "tsv", "txt"}, read: readTable},
	{name: "xlsx", aliases: []string{"excel"}, start: `^PK\x03\x04`, read: readWorkbook},
	{name: "npy", aliases: []string{"numpy"}, start: `^\?NUMPY`, read: readNumPy},
	{name: "mtx", aliases: []string{"matrixmarket", "market"}, start: `(?i)^\s*%%?MatrixMarket`, read: readMarket},
	{name: "gexf", start: `^\s*(<[?!][^>]*>\s*)*<(\w+:)?gexf`, read: readGEXF},
	{name: "a web page", start: `(?i)^\s*(<[?!][^>]*>\s*)*<(!doctype html|html)`},
	{name: "graphml", start: `^\s*<(\?xml|!--|!DOCTYPE|(\w+:)?graph)`, read: readGraphML},
	{name: "pajek", aliases: []string{"net"}, start: `(?im)^[ \t]*\*(vertices[ \t]+\d|network\b)`, read: readPajek},
	{name: "Graphviz DOT", start: `(?is)^(\s*(/\*.*?\*/|(//|#)[^\n]*\n))*\s*(strict\s+)?(di)?graph(\s+("[^"]*"|[^\s{]+))?\s*\{`},
	{name: "gml", start: `(?im)^((Creator|Version)\s.*\s)?[ \t]*graph\s*\[(\s|[a-z]\w*[\s\["])`, read: readGML},
	{name: "JSON", start: `^\s*[{\[]\s*["{\[]`},
	{name: "a Git LFS pointer to data that was never downloaded (git lfs pull fetches it)", start: `^version https://git-lfs`},
	{name: "a networkx adjacency list", start: `^#[^\n]*\n+# GMT \w+ \w+`},
	{name: "GDF", start: `(?im)^(node|edge)def>`},
	{name: "DIMACS", start: `^(\s*c\b[^\n]*\n)*\s*p[ \t]+[a-z]+[ \t]+\d+[ \t]+\d+`},
	{name: "UCINET DL", start: `(?i)^\s*dl[\s,]+(n[rcm]?[ \t]*=|n \d+\s+(format|data|labels)|format)`},
	{name: "NetDraw VNA", start: `(?im)^\*(node|tie) data`},
	{name: "LEDA", start: `(?m)^LEDA\.GRAPH`},
	{name: "Tulip TLP", start: `^\s*\(tlp\s`},
	{name: "Mermaid", start: "^\\s*(```mermaid|(graph|flowchart) (TD|TB|BT|LR|RL);?\\s)"},
	{name: "graph6 or sparse6", start: `^>>(di)?(graph|sparse)6<<`},
	{name: "RDF", start: `^\s*(@prefix |<[a-z]+:[^>\s]*> +<[^>\s]*> +\S.* \.\s)`},
	{name: "an old or encrypted Excel workbook", start: `^\?\?\x11\?\?\?\x1a\?`},
	{name: "PDF", start: `^%PDF-`},
	{name: "RTF", start: `^\{\\rtf`},
	{name: "Parquet or Arrow", start: `^(PAR1\x15|ARROW1\x00)`},
	{name: "a MATLAB file", start: `^MATLAB \d\.\d MAT`},
	{name: "HDF5", start: `^\?HDF`},
	{name: "an SQLite database", start: `^SQLite format 3`},
	{name: "a Python pickle", start: `^\?[\x02-\x05]`},
	{name: "R's own data", start: `^(RDX\d\n)?X\n\x00`},
	{name: "packed with bzip2, xz, zstd or 7z", start: `^(BZh\d1AY|\?7zXZ\x00|\(\?/\?[\x00-\x09$d]|7z\?\?')`},
}

// starts are compiled when they are first needed, which most commands never do.
var starts = sync.OnceValue(func() []*regexp.Regexp {
	patterns := make([]*regexp.Regexp, len(formats))
	for k, f := range formats {
		if f.start != "" {
			patterns[k] = regexp.MustCompile(f.start)
		}
	}
	return patterns
})

// Formats returns the names that Options.Format takes.
func Formats() []string {
	var names []string
	for _, f := range formats {
		if f.read != nil {
			names = append(names, f.name)
		}
	}
	return names
}

func formatNamed(name string) (format, error) {
	at := slices.IndexFunc(formats, func(f format) bool {
		return f.read != nil && (f.name == key(name) || slices.Contains(f.aliases, key(name)))
	})
	if at < 0 {
		return format{}, fmt.Errorf("--format %s: the formats are %s", quote(name), strings.Join(Formats(), ", "))
	}
	return formats[at], nil
}

// formatOf recognises a file by its head.
func formatOf(head []byte) (format, error) {
	// Patterns are slow, so they see only the first lines, and whatever comments lead up to them.
	const mostLines, mostBytes = mostTitles + 10, 1 << 12
	end, content := 0, 0
	for text := range bytes.Lines(head) {
		if strings.IndexByte("#%/*\r\n", text[0]) < 0 && !bytes.HasPrefix(text, []byte("c ")) {
			content += max(len(text), mostBytes/mostLines)
		}
		end += min(len(text), mostBytes)
		if content > mostBytes {
			break
		}
	}
	ascii := bytes.Clone(head[:end])
	for k, c := range ascii {
		switch {
		case c >= 0x80:
			ascii[k] = '?'
		case c == '\r':
			ascii[k] = '\n'
		}
	}
	for k, start := range starts() {
		switch f := formats[k]; {
		case start == nil || !start.Match(ascii):
		case f.read == nil:
			return f, refusal(f.name)
		default:
			return f, nil
		}
	}
	return formatNamed("table")
}

func refusal(name string) error {
	return fmt.Errorf("this is %s, which planted does not read: give it an edge list as CSV, or GraphML; if it is one, say so with --format", name)
}

// otherFormat names a format that has no mark at its start, but whose lines would pass for an edge list's.
func (t *table) otherFormat() string {
	switch {
	case all(t.ahead, func(r row) bool { return strings.HasSuffix(r.at(0), ":") }):
		return "a list of keys and values"
	case all(t.ahead, isTuple):
		return "a list of Python tuples"
	}
	if t.separator != blanks && t.separator != '\t' && t.width > 1 {
		return ""
	}
	// TGF lists the nodes, then a lone #, then the edges.
	if len(t.comments) == 1 && strings.TrimSpace(t.comments[0].text) == "#" && len(t.preamble) == 0 {
		above := slices.DeleteFunc(slices.Clone(t.ahead), func(r row) bool { return r.line > t.comments[0].number })
		nodes, below := distinct(column(above, 0)), t.ahead[len(above):]
		if nodes.len() == len(above) && len(below) > 0 && all(below, func(r row) bool { return nodes.has(r.at(0)) && nodes.has(r.at(1)) }) {
			return "TGF"
		}
	}
	// LGL has "# node" above each list of neighbours, with or without weights.
	heads := slices.Clone(t.preamble)
	for _, l := range t.comments {
		heads = append(heads, l.text)
	}
	if len(t.preamble) == 0 || len(heads) < 2 || t.width > 2 || !all(heads, lglHead.MatchString) ||
		!all(t.ahead, func(r row) bool { return !isText(r.at(1)) }) {
		return ""
	}
	neighbours := distinct(column(t.ahead, 0))
	if t.width == 1 || slices.ContainsFunc(neighbours.names, isText) ||
		slices.ContainsFunc(heads, func(head string) bool { return isNumber(head[2:]) }) {
		return "LGL"
	}
	return ""
}

// isTuple reports whether a row's first field opens a bracket that it does not close.
func isTuple(r row) bool {
	return strings.IndexAny(r.at(0), "([") == 0 && !strings.ContainsAny(r.at(0), ")]")
}

var lglHead = regexp.MustCompile(`^# \S+$`)
