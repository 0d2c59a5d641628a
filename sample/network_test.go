package sample

import (
	"reflect"
	"slices"
	"testing"
)

func TestBetween(t *testing.T) {
	g := &Network{
		Names: []string{"a", "b", "c", "d", "e"}, Declared: []bool{4: true},
		Snapshots: []Snapshot{{"1", "1"}, {"2", "2"}, {"3", "3"}},
		Contacts:  []Contact{{0, 1, 0, 0, 1}, {1, 2, 0, 0, 1}, {1, 2, 2, 4, 7}, {2, 3, 1, 0, 1}},
	}
	want := &Network{
		Names: []string{"b", "c", "d", "e"}, Declared: []bool{3: true},
		Snapshots: []Snapshot{{"2", "2"}, {"3", "3"}},
		Contacts:  []Contact{{0, 1, 1, 4, 7}, {1, 2, 0, 0, 1}},
	}
	if part, nodes := g.Between(1, 2); !reflect.DeepEqual(part, want) || !reflect.DeepEqual(nodes, []int{1, 2, 3, 4}) {
		t.Errorf("got %+v of nodes %v", part, nodes)
	}
	if g.CountPairs() != 3 {
		t.Errorf("%d pairs, want 3", g.CountPairs())
	}
}

func TestPrintable(t *testing.T) {
	if got, want := Printable("Köln 👩‍🎨\x1b[2J\n\u009b\u202e"), `Köln 👩‍🎨\x1b[2J\n\u009b\u202e`; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLinksReadAlikeAtAnySize(t *testing.T) {
	for _, n := range []uint32{4, MaxContactNodes, MaxContactNodes + 1} {
		g := &Network{Names: make([]string, n), Rows: 2}
		want := [][]Link{{{0, 2, 0, 0, 1}, {0, 2, 0, 3, 2}}, {{1, n - 1, 0, 0, 5}}}
		for _, l := range slices.Concat(want...) {
			g.Append(l)
		}
		var got [][]Link
		for pair := range g.ByPair() {
			got = append(got, slices.Clone(pair))
		}
		if !reflect.DeepEqual(got, want) || (g.Contacts != nil) != (n <= MaxContactNodes) {
			t.Errorf("%d nodes: got %v, with contacts %v", n, got, g.Contacts)
		}
		part, _ := g.Among(func(node int) bool { return node == 1 || node == int(n)-1 })
		if part.Rows != 1 || !slices.Equal(part.Contacts, []Contact{{0, 1, 0, 0, 5}}) {
			t.Errorf("%d nodes: the part is %+v", n, part)
		}
	}
}
