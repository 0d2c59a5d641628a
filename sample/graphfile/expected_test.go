package graphfile

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// expectedRows returns the rows of a folder's expected.tsv.
func expectedRows(t *testing.T, folder string) (rows [][]string) {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(folder, "expected.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range strings.Split(strings.TrimSpace(string(text)), "\n")[1:] {
		rows = append(rows, strings.Split(line, "\t"))
	}
	return rows
}

func readFile(t *testing.T, path string, options Options) (*File, error) {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return Read(t.Context(), bytes.NewReader(text), options)
}

// gives reports whether an outcome is "read NODES PAIRS SNAPSHOTS" or "error WORDS".
func gives(f *File, err error, want string) bool {
	if words, refused := strings.CutPrefix(want, "error "); refused || err != nil {
		return refused && err != nil && strings.Contains(strings.ToLower(err.Error()), words)
	}
	return strings.TrimPrefix(want, "read ") == fmt.Sprint(f.Network.Nodes(), f.Network.CountPairs(), f.Network.T())
}

func TestAwkwardInputs(t *testing.T) {
	for _, row := range expectedRows(t, "testdata/inputs") {
		if f, err := readFile(t, filepath.Join("testdata/inputs", row[0]), Options{}); !gives(f, err, row[1]) {
			t.Errorf("%s gives %v, %v; want %s: %s", row[0], f, err, row[1], row[2])
		}
	}
}

// The rows about clusters need only be read here. The command's tests judge their fit.
func TestFilesThatInviteMisreading(t *testing.T) {
	for _, row := range expectedRows(t, "testdata/misread") {
		var options Options
		switch flag, value, _ := strings.Cut(row[1], " "); flag {
		case "--bin":
			options.Bin = value
		case "--repeats":
			options.Repeats = value
		}
		f, err := readFile(t, filepath.Join("testdata/misread", row[0]), options)
		holds := func(want string) bool {
			aboutFit := !strings.HasPrefix(want, "read ") && !strings.HasPrefix(want, "error ")
			return gives(f, err, want) || aboutFit && err == nil
		}
		if !slices.ContainsFunc(strings.Split(row[2], " or "), holds) {
			t.Errorf("%s gives %v, %v; want %s: %s", row[0], f, err, row[2], row[3])
		}
	}
}
