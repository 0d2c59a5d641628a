package tui

import (
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// A visitor runs every screen, so a screen must reach the machine through widget.Env alone.
func TestScreensImportNothingThatReachesTheMachine(t *testing.T) {
	reaching := []string{`"os`, `"net`, `"syscall"`, `"io/ioutil"`, `/savefile"`, `/x/sys/`, `/clipboard"`}
	// This alone may, because it asks whether the user is a visitor.
	guarded := []string{"internal/widget/save.go"}
	files, _ := filepath.Glob("internal/*/*.go")
	files = slices.DeleteFunc(files, func(path string) bool {
		path = filepath.ToSlash(path)
		return strings.HasSuffix(path, "_test.go") || strings.HasPrefix(path, "internal/terminal/") || slices.Contains(guarded, path)
	})
	if len(files) == 0 {
		t.Fatal("no screens were found")
	}
	for _, path := range files {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly)
		if err != nil {
			t.Fatal(err)
		}
		for _, imported := range file.Imports {
			if slices.ContainsFunc(reaching, func(part string) bool { return strings.Contains(imported.Path.Value, part) }) {
				t.Errorf("%s imports %s", path, imported.Path.Value)
			}
		}
	}
}
