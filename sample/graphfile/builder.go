package graphfile

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/planted-explorer/planted/sample"
)

// builder gathers what any format lists, and turns it into a File.
type builder struct {
	File
	ctx     context.Context
	options Options
	told    format // by options.Format
	size    int64  // of the file, or 0 if it is not known

	// sources and targets are one set, unless the graph has two modes.
	sources, targets *nodeSet

	values     sample.Values
	valueName  string
	numbers    numbers
	categories map[string]int // nil when the labels are numbers
	clock      clock

	listings listings
	mirrored bool  // each pair is listed twice, as in a square matrix
	complete bool  // every pair was seen, as in any matrix
	cursors  []int // for each row of a matrix, 1 + where its next cell is among the listings
	outside  int   // listings outside the range of time
}

func newBuilder(ctx context.Context, options Options) (*builder, error) {
	if !slices.Contains([]string{"", "yes", "no"}, options.Header) {
		return nil, fmt.Errorf("--header %s: must be yes or no", quote(options.Header))
	}
	if !slices.Contains([]string{"", "sum", "max"}, options.Repeats) {
		return nil, fmt.Errorf("--repeats %s: must be sum or max", quote(options.Repeats))
	}
	b := &builder{ctx: ctx, options: options, sources: new(nodeSet)}
	b.targets = b.sources
	b.attributes = map[string][]attribute{}
	if options.Format != "" {
		var err error
		if b.told, err = formatNamed(options.Format); err != nil {
			return nil, err
		}
	}
	return b, b.clock.configure(options)
}

func (b *builder) note(format string, args ...any) {
	b.notes = append(b.notes, fmt.Sprintf(format, args...))
}

// partModes gives the targets a set of their own, if the graph is to have two modes.
func (b *builder) partModes() {
	if b.options.Bipartite {
		b.targets = new(nodeSet)
	}
}

// declareSides declares the numbered rows and columns of a matrix, which are the same nodes unless it has two modes.
func (b *builder) declareSides(rows, columns, first int) error {
	b.partModes()
	if !b.twoModes() {
		return b.sources.declareNumbered(rows, first)
	}
	if max(rows, columns, rows+columns) > maxNodes {
		return errTooMany
	}
	return errors.Join(b.sources.declareNumbered(rows, first), b.targets.declareNumbered(columns, first))
}

func (b *builder) twoModes() bool { return b.sources != b.targets }

// listing is one pair as a file spells it.
type listing struct{ source, target, value, time string }

// expect prepares for listings like those in the sample.
func (b *builder) expect(kind sample.Values, values, times []string, timeName string) error {
	b.values = kind
	b.numbers.learn(values)
	if kind == sample.Labelled && slices.ContainsFunc(values, func(v string) bool { return isText(v) && signOf(v) == 0 }) {
		b.categories = map[string]int{}
	}
	if times == nil {
		return nil
	}
	b.numbers.learn(times)
	return b.clock.start(times, timeName, b.numbers)
}

func (b *builder) add(l *listing) (err error) {
	if l.source == "" || l.target == "" {
		return errors.New("a pair needs two nodes, and one is missing")
	}
	value, snapshot := 1.0, 0
	// A self-loop only keeps its node, so its value and time may be anything.
	if (b.values != sample.Unweighted || b.clock.used) && (l.source != l.target || b.twoModes()) {
		var within bool
		if value, err = b.value(l.value); err != nil {
			return err
		}
		if snapshot, within, err = b.clock.snapshot(l.time); !within {
			b.outside++
			return err
		}
	}
	i, err := b.sources.node(l.source)
	if err != nil {
		return err
	}
	j, err := b.targets.node(l.target)
	if err == nil {
		b.link(i, j, snapshot, value)
	}
	return err
}

// signOf returns ±1 for the words that stand for a sign, and otherwise 0.
func signOf(text string) float64 {
	switch strings.ToLower(text) {
	case "+", "pos", "positive":
		return 1
	case "-", "−", "neg", "negative":
		return -1
	}
	return 0
}

func (b *builder) value(text string) (float64, error) {
	const maxCategories = 100
	switch {
	case b.values == sample.Unweighted:
		return 1, nil
	case len(text) == 1 && isDigit(text[0]) && b.categories == nil:
		return float64(text[0] - '0'), nil
	case b.mirrored && isMissing(text):
		return math.NaN(), nil
	case b.values == sample.Weighted && text == "":
		return 0, errors.New("the weight is missing: give it a number, or leave the row out")
	case b.values == sample.Labelled && isMissing(text):
		return math.NaN(), nil
	case b.categories != nil:
		index, known := b.categories[text]
		if !known {
			index = len(b.categories)
			if index == maxCategories {
				return 0, errors.New("more than 100 different labels: if they are only captions, give their column as - in --columns")
			}
			b.categories[strings.Clone(text)] = index
		}
		return float64(index), nil
	}
	v, err := b.numbers.parse(text)
	switch {
	case err == nil:
		return v, nil
	case b.values == sample.Weighted:
		return 0, fmt.Errorf("the weight %w", err)
	case signOf(text) != 0:
		return signOf(text), nil
	}
	return 0, fmt.Errorf("the label %w, though those before it are", err)
}

// link records one listing. A self-loop is dropped, but its node stays.
func (b *builder) link(i, j, snapshot int, value float64) {
	switch {
	case b.twoModes():
		b.listings.add(placeOf(i, j, snapshot), value)
	case i == j:
		b.sources.declared[i] = true
		b.SelfLoops++
	default:
		b.listings.add(placeOf(min(i, j), max(i, j), snapshot), value)
	}
}
