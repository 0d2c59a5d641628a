package graphfile

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Truth is the known groups of a graph's nodes.
type Truth struct {
	Groups []int    // for each node an index into Names, or -1 if its group is not known
	Names  []string // in natural order
	Extra  int      // nodes that the truth has and the graph lacks
}

// Missing returns the number of nodes whose group is not known.
func (t *Truth) Missing() int {
	missing := 0
	for _, group := range t.Groups {
		if group < 0 {
			missing++
		}
	}
	return missing
}

// Summary says in one line what the truth holds, and where it and the graph differ.
func (t *Truth) Summary() string {
	text := count(len(t.Names), "group") + " for " + count(len(t.Groups)-t.Missing(), "node")
	if t.Missing() > 0 {
		text += "; it lacks " + count(t.Missing(), "node") + " of the graph, left out of the score"
	}
	if t.Extra > 0 {
		text += "; it adds " + count(t.Extra, "node") + " not in the graph"
	}
	if pair := distinct(t.Names).lookalikes(); pair != "" {
		text += "; " + pair + " are two groups"
	}
	return text
}

func newTruth(groups []string, extra int) *Truth {
	names := distinct(groups)
	t := &Truth{Groups: make([]int, len(groups)), Extra: extra}
	ranks := slices.Repeat([]int{-1}, names.len())
	for _, at := range names.naturalOrder() {
		if name := names.names[at]; name != "" {
			ranks[at] = len(t.Names)
			t.Names = append(t.Names, strings.Clone(name))
		}
	}
	for i, group := range groups {
		t.Groups[i] = ranks[names.find(group)]
	}
	return t
}

// Attribute returns the groups that an attribute of the file's nodes gives.
func (f *File) Attribute(name string) (*Truth, error) {
	names := slices.Sorted(maps.Keys(f.attributes))
	at := findName(names, name)
	switch {
	case len(names) == 0:
		return nil, fmt.Errorf("--truth-attr %s: this %s gives its nodes no attributes; name a file of groups with --truth", quote(name), f.format)
	case at < 0:
		return nil, fmt.Errorf("--truth-attr %s: the nodes' attributes are %s", quote(name), some(names))
	}
	groups, ids := make([]string, len(f.ids)), distinct(f.ids)
	for _, a := range f.attributes[names[at]] {
		if i := ids.find(a.name); i >= 0 && !isMissing(a.value) {
			groups[i] = a.value
		}
	}
	return newTruth(groups, 0), nil
}

// findName finds a name as it is spelt, or else in any case and punctuation.
func findName(names []string, name string) int {
	if at := slices.Index(names, name); at >= 0 {
		return at
	}
	return slices.IndexFunc(names, func(other string) bool { return key(other) == key(name) && key(name) != "" })
}

// ReadTruth reads a table of nodes and their groups. When its header names more
// columns than those two, attribute picks the groups'. Nodes are matched by
// name or by id, whichever fits more of them.
func (f *File) ReadTruth(ctx context.Context, r io.Reader, attribute string) (*Truth, error) {
	t, err := openTable(ctx, r, longLook)
	if err != nil {
		return nil, err
	}
	byName := spellings(f.Network.Names)
	byID := byName
	if !slices.Equal(f.ids, f.Network.Names) {
		byID = spellings(f.ids)
	}
	nodes, err := findNodes(t, func(name string) bool { return byName.find(name) >= 0 || byID.find(name) >= 0 }, attribute)
	if err != nil {
		return nil, err
	}
	groupAt, err := nodes.groupColumn(attribute)
	if err != nil {
		return nil, err
	}
	known := byName
	if names := column(t.ahead, nodes.nodeAt); byID != byName && byID.matches(names) > byName.matches(names) {
		known = byID
	}

	groups, extra := make([]string, len(f.ids)), map[string]bool{}
	width, listed := max(t.width, len(nodes.header)), map[int]bool{}
	err = t.each(func(r row) error {
		if isTotal(r.fields[0]) && known.find(r.fields[0]) < 0 {
			return nil
		}
		if err := checkWidth(r, 1+max(nodes.nodeAt, groupAt), width); err != nil {
			return err
		}
		name, group := r.fields[nodes.nodeAt], norm.NFC.String(r.fields[groupAt])
		i := known.find(name)
		// Where a row and a column of a two-mode graph share a name, the row's group comes first.
		if column, shared := known.namesakes[i]; shared && listed[i] {
			i = column
		} else if shared {
			listed[i] = true
		}
		switch {
		case slices.Equal(r.fields, nodes.header) || isMissing(group):
		case i < 0:
			extra[strings.Clone(name)] = true
		case groups[i] != "" && groups[i] != group:
			return errorAt(r.line, "%s is in the group %s, but was in %s above", quote(name), quote(group), quote(groups[i]))
		default:
			groups[i] = group
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	truth := newTruth(groups, len(extra))
	if len(truth.Names) == 0 {
		return nil, fmt.Errorf("it gives a group to none of the graph's nodes, which are %s", some(f.Network.Names))
	}
	return truth, nil
}

func (t nodeTable) groupColumn(attribute string) (int, error) {
	var others []string
	var last int
	for c, name := range t.header {
		if c != t.nodeAt && name != "" {
			others, last = append(others, name), c
		}
	}
	switch {
	case t.width < 2:
		return 0, errors.New("one column only: each row must give a node, then its group")
	case attribute != "" && t.header == nil:
		return 0, fmt.Errorf("--truth-attr %s: the file has no header, so its groups are its second column", quote(attribute))
	case attribute != "":
		if at := findName(t.header, attribute); at >= 0 {
			return at, nil
		}
		return 0, fmt.Errorf("--truth-attr %s: the columns are %s", quote(attribute), some(others))
	case len(others) > 1:
		return 0, fmt.Errorf("the groups may be in %s: pick one with --truth-attr", some(others))
	case len(others) == 1:
		return last, nil
	case t.nodeAt == t.width-1:
		return t.nodeAt - 1, nil
	}
	return t.nodeAt + 1, nil
}

// Drop removes the nodes of some groups from the graph, and returns the truth of those left.
func (f *File) Drop(truth *Truth, groups []string) (*Truth, error) {
	dropped := map[int]bool{}
	for _, name := range groups {
		at := slices.Index(truth.Names, name)
		if at < 0 {
			return nil, fmt.Errorf("--drop-group %s: the groups are %s", quote(name), some(truth.Names))
		}
		dropped[at] = true
	}
	rest, nodes := f.Network.Among(func(i int) bool { return !dropped[truth.Groups[i]] })
	if rest.CountPairs() == 0 {
		return nil, errors.New("--drop-group leaves no pairs")
	}
	ids, left := make([]string, len(nodes)), make([]string, len(nodes))
	for k, i := range nodes {
		ids[k] = f.ids[i]
		if truth.Groups[i] >= 0 {
			left[k] = truth.Names[truth.Groups[i]]
		}
	}
	f.notes = append(f.notes, fmt.Sprintf("dropped %s of %s", count(len(f.ids)-len(ids), "node"), some(groups)))
	f.Network, f.ids, f.counted = rest, ids, nil
	return newTruth(left, truth.Extra), nil
}
