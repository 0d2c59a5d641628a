package tui

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

// A package that changed the environment would change it for the whole of a host program.
func TestNoPackageOfTheLibrarySetsTheEnvironment(t *testing.T) {
	const ourFiles = `{{if and .Module .Module.Main}}{{range .GoFiles}}{{$.Dir}}/{{.}}{{"\n"}}{{end}}{{end}}`
	list, err := exec.Command("go", "list", "-deps", "-f", ourFiles, ".").Output()
	if err != nil || !strings.Contains(string(list), "terminal.go") {
		t.Fatalf("%v: %s", err, list)
	}
	for path := range strings.FieldsFuncSeq(string(list), func(r rune) bool { return r == '\n' }) {
		if source, err := os.ReadFile(path); err != nil || strings.Contains(string(source), ".Setenv(") {
			t.Errorf("%s calls Setenv, or cannot be read: %v", path, err)
		}
	}
}
