package sweep

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/planted-explorer/planted/model"
)

func TestAFileHasOneWriterAndAnyReaders(t *testing.T) {
	path := filepath.Join(t.TempDir(), "saved.csv")
	s, err := Grid(model.Default(), nil, 1)
	if err != nil {
		t.Fatal(err)
	}
	for range 2 { // closing frees the file
		first, err := s.Open(path, Shard{})
		if err != nil {
			t.Fatal(err)
		}
		if _, err := s.Open(path, Shard{}); err == nil || !strings.Contains(err.Error(), "another sweep is writing") {
			t.Errorf("a second writer got %v", err)
		}
		if _, _, err := Merge(path); err != nil {
			t.Errorf("a reader got %v", err)
		}
		if err := first.Close(); err != nil {
			t.Fatal(err)
		}
	}
}
