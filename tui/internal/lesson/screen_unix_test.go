//go:build unix

package lesson

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/planted-explorer/planted/tui/internal/widget"
)

func TestAFileThatWouldKeepTheScreenWaitingIsRefused(t *testing.T) {
	pipe := filepath.Join(t.TempDir(), "pipe")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{pipe, os.DevNull} {
		if err := New(widget.NewEnv(t.Context(), 1)).openFile(path); err == nil || !strings.Contains(err.Error(), "not a regular file") {
			t.Errorf("%s: got %v", path, err)
		}
	}
}
