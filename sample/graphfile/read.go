// Package graphfile reads users' graphs, with their known groups, and writes
// drawn graphs, clusterings and matrices.
//
// Read takes edge lists and timed contact lists, adjacency matrices, Matrix
// Market, GML, GraphML and Pajek, plain or gzipped, and tells them apart by
// their content. Where a file could mean two things it returns an error that
// names the line and the option of "planted cluster" that settles it. Whatever
// it drops or merges is in File.Summary.
package graphfile

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/planted-explorer/planted/sample"
)

// Options settles what a file leaves open. The zero value suits most files.
type Options struct {
	// Columns gives the role of each column of an edge list: source, target,
	// weight, label, time, or - to ignore it.
	Columns []string
	// Header says whether the first row is a header: "yes", "no", or "" to work it out.
	Header string
	// PreferWeight takes the weight from a file that has a label as well.
	PreferWeight bool
	// Bipartite reads a two-mode graph: a list whose sources and targets are
	// different things, or a rectangular table.
	Bipartite bool

	// Bin is the width of a snapshot: a number, or one with the unit s, m, h, d
	// or w. Without it each distinct time is a snapshot.
	Bin string
	// From and To bound the times that are read, inclusive.
	From, To string
	// Dates is the order in dates such as 01/02/2024: "dmy", "mdy", or "" to work it out.
	Dates string

	// Nodes, if not nil, are kept even when they have no edge.
	Nodes *NodeList
}

// File is a graph, and an account of how it was read.
type File struct {
	Network   *sample.Network
	SelfLoops int // dropped, though their nodes stay

	format     string
	columns    string
	notes      []string
	repeats    int // listings of a pair beyond its first in a snapshot
	conflicts  int // pairs listed with several values in one snapshot
	ids        []string
	attributes map[string]map[string]string // by name, then by the node's id
}

// Read reads a graph of at most 10,000 nodes and 10,000 snapshots, from at most
// 1 GiB of text in lines of at most 1 MiB. The nodes of an edge list come in
// natural order (2 before 10), and those of other formats in the file's.
func Read(ctx context.Context, r io.Reader, options Options) (*File, error) {
	b, err := newBuilder(options)
	if err != nil {
		return nil, err
	}
	if r, err = checkSize(ctx, r); err != nil {
		return nil, err
	}
	text, err := decode(ctx, r)
	if err != nil {
		return nil, err
	}
	head, err := text.Peek(text.Size())
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if err := cmp.Or(readerOf(head)(b, text), b.short); err != nil {
		return nil, err
	}
	if err := b.checkOptionsUsed(); err != nil {
		return nil, err
	}
	if options.Nodes != nil {
		if err := b.addNodeList(options.Nodes); err != nil {
			return nil, fmt.Errorf("--node-list: %w", err)
		}
	}
	return b.finish()
}

type reader func(*builder, *bufio.Reader) error

// formats are recognised by how they start. Anything else is a table.
var formats = []struct {
	start *regexp.Regexp
	read  reader
}{
	{regexp.MustCompile(`(?i)^\s*%%?MatrixMarket`), readMarket},
	{regexp.MustCompile(`^\s*<(\?xml|!--|!DOCTYPE|(\w+:)?graphml|gexf|html)`), readGraphML},
	{regexp.MustCompile(`(?i)^(\s*[%#/][^\r\n]*[\r\n])*\s*\*(vertices|network)\b`), readPajek},
	{regexp.MustCompile(`^\s*(strict\s+)?(di)?graph(\s+\S+)?\s*\{`), refuse("Graphviz DOT")},
	{regexp.MustCompile(`(?i)(^|[\r\n])((Creator|Version)\s.*\s)?[ \t]*graph\s*\[(\s|node|directed)`), readGML},
	{regexp.MustCompile(`^\s*([{\[]\s*["{\[])`), refuse("JSON")},
	{regexp.MustCompile(`^PK\x03\x04`), refuse("a zip archive or an Excel workbook")},
}

func readerOf(head []byte) reader {
	for _, format := range formats {
		if format.start.Match(head) {
			return format.read
		}
	}
	return readTable
}

func refuse(format string) reader {
	return func(*builder, *bufio.Reader) error {
		return errors.New("this is " + format + ", which planted does not read: export an edge list as CSV, or GraphML")
	}
}

// readTable reads delimited text, which holds a matrix or an edge list.
func readTable(b *builder, text *bufio.Reader) error {
	t, err := newTable(newLines(text), 0, longLook)
	if err != nil {
		return err
	}
	if len(t.ahead) == 0 {
		return errNoPairs
	}
	if m, ok := findMatrix(t); ok && b.options.Columns == nil {
		return m.read(b, t)
	}
	return readEdges(b, t)
}

var errNoPairs = errors.New("no pairs of nodes in the file")

func (b *builder) checkOptionsUsed() error {
	o := b.options
	switch {
	case b.clock.used || o.Bin+o.From+o.To == "":
	case strings.HasSuffix(b.format, "list"):
		return errors.New("--bin, --from and --to need a time column, and the columns read as " + b.columns + ": name it with --columns")
	default:
		return errors.New("--bin, --from and --to need times, and this " + b.format + " has none")
	}
	if o.Columns != nil && !strings.HasSuffix(b.format, "list") {
		return errors.New("--columns is for edge lists, and this is a " + b.format)
	}
	return nil
}
