//go:build unix

package main

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
)

// TestTheBuiltProgram runs planted itself, since start-up and signals cannot be seen from inside.
func TestTheBuiltProgram(t *testing.T) {
	program := filepath.Join(t.TempDir(), "planted")
	if out, err := exec.Command("go", "build", "-buildvcs=false", "-o", program, ".").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	t.Run("asks a silent terminal nothing before main", func(t *testing.T) {
		cmd := exec.Command(program, "run", "-n", "12")
		cmd.Env = []string{"TERM=xterm-256color"}
		terminal, err := pty.Start(cmd)
		if err != nil {
			t.Fatal(err)
		}
		out, _ := io.ReadAll(terminal) // it ends in an error when the program exits
		if err := cmd.Wait(); err != nil || bytes.Contains(out, []byte("\x1b]11;?")) || !bytes.Contains(out, []byte("38;5;")) {
			t.Errorf("%v: want 256 colours and no question in %q", err, out)
		}
	})
	t.Run("in tmux", func(t *testing.T) {
		if _, err := exec.LookPath("tmux"); err != nil && os.Getenv("CI") == "" {
			t.Skip("tmux is not installed")
		}
		p := newPane(t)
		p.explore(program)
		for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGHUP} {
			p.interrupt(program, signal)
		}
	})
}

// pane is a shell in a tmux server of its own.
type pane struct {
	*testing.T
	dir string
}

func newPane(t *testing.T) pane {
	dir, err := os.MkdirTemp("", "pane") // a socket's path must be short
	if err != nil {
		t.Fatal(err)
	}
	p := pane{t, dir}
	p.tmux("new-session", "-d", "-x", "80", "-y", "24", "-c", dir, "env", "LC_ALL=C.UTF-8", "TERM=xterm-256color", "PS1=ready:", "sh", "-i")
	t.Cleanup(func() {
		p.tmux("kill-server")
		_ = os.RemoveAll(dir)
	})
	return p
}

func (p pane) tmux(args ...string) string {
	p.Helper()
	out, err := exec.Command("tmux", append([]string{"-u", "-f", os.DevNull, "-S", filepath.Join(p.dir, "socket")}, args...)...).CombinedOutput()
	if err != nil {
		p.Fatalf("tmux %v: %v\n%s", args, err, out)
	}
	return string(out)
}

func (p pane) keys(keys ...string) { p.tmux(append([]string{"send-keys"}, keys...)...) }

// await waits until the pane shows all the texts at once. Its last line says which modes are on.
func (p pane) await(texts ...string) {
	p.Helper()
	for deadline := time.Now().Add(2 * time.Minute); ; time.Sleep(50 * time.Millisecond) {
		screen := p.tmux("capture-pane", "-p", ";", "display", "-p", "alternate=#{alternate_on} mouse=#{mouse_any_flag} cursor=#{cursor_flag} wrap=#{wrap_flag}")
		missing := ""
		for _, text := range texts {
			if !strings.Contains(screen, text) {
				missing = text
			}
		}
		if missing == "" {
			return
		}
		if time.Now().After(deadline) {
			p.Fatalf("no %q in\n%s", missing, screen)
		}
	}
}

const (
	taken = "alternate=1 mouse=1 cursor=0"
	sane  = "alternate=0 mouse=0 cursor=1 wrap=1"
)

func (p pane) explore(program string) {
	p.keys("stty -g >before; "+program, "Enter")
	p.await(taken, "0.70", "3 clusters of 80", "sorted as found", "▀", "0.826", "0.635", "Thm 1", "Recovered exactly", "q quit")
	p.keys("Space", "hhhh", "Left", "?")
	p.tmux("resize-window", "-x", "120", "-y", "36")
	p.await("Keys", "Everywhere", "ctrl+c")
	p.keys("?")
	p.await("0.65", "Regimes along μ", "Recovered exactly")
	p.keys("C-z")
	p.await(sane, "ready:")
	p.keys("fg", "Enter")
	p.await(taken, "0.65", "Recovered exactly")
	p.keys("q")
	p.await(sane, "planted --mu 0.65 --nu 0.1")
	p.exited(0)
}

// exited checks the last status, and that the terminal's settings are as they were.
func (p pane) exited(status int) {
	p.keys(`s=$?; clear; stty -g | cmp - before && echo "restored after $s"`, "Enter")
	p.await("restored after " + strconv.Itoa(status))
}

func (p pane) interrupt(program string, signal syscall.Signal) {
	p.keys(`clear; sh -c 'echo $$ >pid; exec "$0" -n 1500 --mu 0.15' `+program, "Enter")
	p.await(taken, "Solving")
	text, _ := os.ReadFile(filepath.Join(p.dir, "pid"))
	pid, err := strconv.Atoi(strings.TrimSpace(string(text)))
	if err != nil || syscall.Kill(pid, signal) != nil {
		p.Fatalf("no process %q to signal", text)
	}
	p.await(sane, "planted --mu 0.15")
	p.exited(exitInterrupted)
}
