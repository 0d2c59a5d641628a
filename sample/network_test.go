package sample

import (
	"reflect"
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
