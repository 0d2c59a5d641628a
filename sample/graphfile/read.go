// Package graphfile reads users' graphs, with their known groups, and writes
// drawn graphs, clusterings and matrices.
//
// Read takes edge lists and timed contact lists, adjacency matrices, Matrix
// Market, GML, GraphML, GEXF, Pajek, Excel workbooks and NumPy arrays, plain or
// gzipped, and tells them apart by their content. Where a file could mean two
// things it returns an error that names the line and the option of
// "planted cluster" that settles it. Whatever it skips or merges is in File.Summary.
package graphfile

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/planted-explorer/planted/sample"
)

// Options settles what a file leaves open. The zero value suits most files.
type Options struct {
	// Format is one of Formats, or "" to tell it from the content.
	Format string
	// Sheet names the sheet of a workbook that has several.
	Sheet string
	// Columns gives the role of each column, or of each attribute of the edges, in
	// turn: source, target, weight, label, time, or - to ignore it. Or it gives
	// roles by name, as in weight=calls, and the columns not named are ignored.
	Columns []string
	// Header says whether the first row is a header: "yes", "no", or "" to work it out.
	Header string
	// PreferWeight takes the weight from a file that has a label as well.
	PreferWeight bool
	// Bipartite reads a two-mode graph: a list whose sources and targets are
	// different things, or a rectangular table.
	Bipartite bool
	// Repeats joins a pair's listings in a snapshot into their "sum" or their "max".
	// With "" the Network keeps each of them.
	Repeats string

	// Bin is the width of a snapshot: a number, or one with the unit s, m, h, d
	// or w. Without it each distinct time is a snapshot.
	Bin string
	// From and To bound the times that are read, inclusive.
	From, To string
	// Dates is the order in dates such as 01/02/2024: "dmy", "mdy", or "" to work it out.
	Dates string
	// TimeUnit is what numeric times count: "s", "ms", "us", "ns", "m", "h", "d",
	// "w", "serial" for a spreadsheet's dates, or "" to work it out.
	TimeUnit string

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
	pairs      int // that counted lists with a value
	counted    *sample.Network
	conflicts  int // pairs listed with several values in one snapshot
	ids        []string
	attributes map[string][]attribute // by name, the nodes' ids and their values
}

// Read reads a graph of at most 10,000,000 nodes and 10,000 snapshots, from at most
// 1 GiB of text in lines of at most 1 MiB. The nodes of an edge list come in
// natural order (2 before 10), and those of other formats in the file's.
func Read(ctx context.Context, r io.Reader, options Options) (*File, error) {
	b, err := newBuilder(ctx, options)
	if err != nil {
		return nil, err
	}
	if b.size, err = sizeOf(r); err != nil {
		return nil, err
	}
	if r, err = checkSize(ctx, r); err != nil {
		return nil, err
	}
	text, err := decode(ctx, r)
	if err != nil {
		return nil, err
	}
	head, err := text.Peek(headSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	// A workbook or an array may hold either kind of table.
	packed := strings.HasPrefix(string(head), zipMagic) || strings.HasPrefix(string(head), numpyMagic)
	f := b.told
	if f.read == nil || packed && (f.name == "edges" || f.name == "matrix") {
		if f, err = formatOf(head); err != nil {
			return nil, err
		}
	}
	if options.Sheet != "" && f.name != "xlsx" {
		return nil, errors.New("--sheet is for an Excel workbook, and this is none")
	}
	if err := cmp.Or(f.read(b, text), b.listings.short); err != nil {
		return nil, err
	}
	if err := b.checkTimesUsed(); err != nil {
		return nil, err
	}
	if options.Nodes != nil {
		if err := b.addNodeList(options.Nodes); err != nil {
			return nil, fmt.Errorf("--node-list: %w", err)
		}
	}
	return b.finish()
}

func readTable(b *builder, text *bufio.Reader) error { return b.readDelimited(text, 0) }

// readDelimited reads delimited text, which holds a matrix or an edge list.
func (b *builder) readDelimited(text io.Reader, s separator) error {
	t, err := newTable(newLines(text), s, glance)
	if err != nil {
		return err
	}
	if len(t.ahead) == 0 {
		return errNoPairs
	}
	if name := t.otherFormat(); name != "" && b.told.read == nil {
		return refusal(name)
	}
	// Only its values can tell what a table holds, unless it is very narrow or wide, or a header does.
	const plainlyMatrix = 1500
	top := t.ahead[0]
	if t.width > 2 && t.width < plainlyMatrix && !namesPair(top.fields) && b.options.Columns == nil && !isDictionary(top.at(2)) {
		t.lookFurther(longLook - glance)
	}
	if top.at(0) == "" && t.width > 2 {
		t.underHeader(top) // the empty corner of a matrix, whose rows' names may start with anything
	}
	b.partModes()
	if err := b.layoutOf(t)(b, t); err != nil {
		return err
	}
	b.noteSkipped(t)
	return t.lines.err
}

// layoutOf returns the reader for what a table holds.
func (b *builder) layoutOf(t *table) func(*builder, *table) error {
	told := b.told.name == "matrix"
	if b.told.name == "edges" || b.options.Columns != nil && !told {
		return readEdges
	}
	if b.options.Bipartite {
		if m, found := findRectangle(t, b.options.Header); found || told {
			return m.readRectangle
		}
		return readEdges
	}
	if m, found := findMatrix(t); found || told {
		return m.read
	}
	return readEdges
}

var errNoPairs = errors.New("no pairs of nodes in the file")

func (b *builder) checkTimesUsed() error {
	o := b.options
	switch {
	case b.clock.used || o.Bin+o.From+o.To+o.TimeUnit == "":
		return nil
	case b.columns != "":
		return errors.New("--bin, --from, --to and --time-unit need a time column, and the columns read as " + b.columns + ": name it with --columns")
	}
	return errors.New("--bin, --from, --to and --time-unit need times, and this " + b.format + " has none")
}
