package graphfile

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unsafe"

	"golang.org/x/text/unicode/norm"

	"github.com/planted-explorer/planted/sample"
	"github.com/planted-explorer/planted/sample/memory"
)

// builder gathers what any format lists, and turns it into a File.
type builder struct {
	File
	options Options

	index    map[string]int // by id
	captions []string       // the names that a format gives beside its ids
	declared []bool
	ordered  bool // the file lists its nodes, in an order worth keeping

	values     sample.Values
	numbers    numbers
	categories map[string]int // nil when the labels are numbers
	clock      clock

	contacts []sample.Contact
	merged   int   // how many contacts the last merge left
	mirrored bool  // each pair is listed twice, as in a matrix
	outside  int   // listings outside the range of time
	short    error // set once memory has no room for more contacts
}

func newBuilder(options Options) (*builder, error) {
	if !slices.Contains([]string{"", "yes", "no"}, options.Header) {
		return nil, fmt.Errorf("--header %s: must be yes or no", quote(options.Header))
	}
	b := &builder{options: options, index: map[string]int{}}
	b.attributes = map[string]map[string]string{}
	return b, b.clock.configure(options)
}

func (b *builder) note(format string, args ...any) {
	b.notes = append(b.notes, fmt.Sprintf(format, args...))
}

// node returns the index of a node, adding it if it is new.
func (b *builder) node(id string) (int, error) {
	if i, ok := b.index[id]; ok {
		return i, nil
	}
	if !norm.NFC.IsNormalString(id) { // é is one letter, however it is encoded
		return b.node(norm.NFC.String(id))
	}
	if len(b.ids) == maxNodes {
		return 0, errTooMany
	}
	id = strings.Clone(id) // not to hold on to its whole line
	b.index[id] = len(b.ids)
	b.ids, b.captions, b.declared = append(b.ids, id), append(b.captions, ""), append(b.declared, false)
	return len(b.ids) - 1, nil
}

func (b *builder) has(id string) bool {
	_, ok := b.index[norm.NFC.String(id)]
	return ok
}

// declare adds a node that the file lists in its own right.
func (b *builder) declare(id, caption string) error {
	if b.has(id) {
		return fmt.Errorf("two nodes are both called %s", quote(id))
	}
	if id == "" {
		return errors.New("a node has no id")
	}
	i, err := b.node(id)
	if err == nil {
		b.captions[i], b.declared[i], b.ordered = caption, true, true
	}
	return err
}

// declareNumbered adds n nodes, numbered from first.
func (b *builder) declareNumbered(n, first int) error {
	if n > maxNodes {
		return errTooMany
	}
	for i := range n {
		if err := b.declare(fmt.Sprint(first+i), ""); err != nil {
			return err
		}
	}
	return nil
}

func (b *builder) setAttribute(id, name, value string) {
	if b.attributes[name] == nil {
		b.attributes[name] = map[string]string{}
	}
	b.attributes[name][norm.NFC.String(id)] = value
}

// listing is one pair as a file spells it.
type listing struct{ source, target, value, time string }

// expect prepares for listings like those in the sample.
func (b *builder) expect(kind sample.Values, values, times []string) error {
	b.values = kind
	b.numbers.learn(values)
	if kind == sample.Labelled && slices.ContainsFunc(values, func(v string) bool { return isText(v) && signOf(v) == 0 }) {
		b.categories = map[string]int{}
	}
	if times == nil {
		return nil
	}
	b.numbers.learn(times)
	return b.clock.start(times, b.numbers)
}

func (b *builder) add(l listing) error {
	if l.source == "" || l.target == "" {
		return errors.New("a pair needs two nodes, and one is missing")
	}
	if l.source == l.target {
		i, err := b.node(l.source)
		if err == nil {
			b.link(i, i, 0, 0)
		}
		return err
	}
	value, err := b.value(l.value)
	if err != nil {
		return err
	}
	snapshot, within, err := b.clock.snapshot(l.time)
	if !within {
		b.outside++
		return err
	}
	i, err := b.node(l.source)
	if err != nil {
		return err
	}
	j, err := b.node(l.target)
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
	case b.values == sample.Weighted && text == "":
		return 0, errors.New("the weight is missing: give it a number, or leave the row out")
	case b.values == sample.Labelled && isMissing(text):
		return math.NaN(), nil
	case b.categories != nil:
		index, known := b.categories[text]
		if !known {
			if index = len(b.categories); index == maxCategories {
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
	if i == j {
		b.declared[i] = true
		b.SelfLoops++
		return
	}
	if b.short == nil && len(b.contacts) == cap(b.contacts) {
		// The list is about to be copied to a longer one, which may not fit in the gaps that the shorter ones left.
		b.short = memory.Check(3 * int64(len(b.contacts)) * int64(unsafe.Sizeof(sample.Contact{})))
	}
	if b.short != nil {
		return
	}
	b.contacts = append(b.contacts, sample.Contact{I: uint16(min(i, j)), J: uint16(max(i, j)), Snapshot: uint16(snapshot), Value: value})
	// Merging now and then keeps the memory to that of the distinct contacts.
	if len(b.contacts) > max(1<<20, 4*b.merged) && !b.mirrored {
		b.merge()
	}
}

func place(c sample.Contact) uint64 { return uint64(c.I)<<32 | uint64(c.J)<<16 | uint64(c.Snapshot) }

// merge sorts the contacts and joins those that are alike.
func (b *builder) merge() {
	order := func(x, y sample.Contact) int {
		if p, q := place(x), place(y); p != q {
			return cmp.Compare(p, q)
		}
		return cmp.Compare(x.Value, y.Value)
	}
	slices.SortFunc(b.contacts, order)
	kept := b.contacts[:0]
	for _, c := range b.contacts {
		if last := len(kept) - 1; last >= 0 && order(kept[last], c) == 0 && int(kept[last].Repeats)+int(c.Repeats) < math.MaxUint16 {
			kept[last].Repeats += c.Repeats + 1
		} else {
			kept = append(kept, c)
		}
	}
	b.contacts, b.merged = kept, len(kept)
}

// weigh records an entry of a matrix, which is unweighted while all are 1.
func (b *builder) weigh(i, j int, value float64) {
	if value != 1 && i != j {
		b.values = sample.Weighted
	}
	b.link(i, j, 0, value)
}
