package main

import (
	"errors"
	"os"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"
)

func TestEveryOutputIsCheckedBeforeTheWork(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("kept.png", []byte("old"), 0o444); err != nil {
		t.Fatal(err)
	}
	paths := []string{"kept.png", "none/new.png"}
	if runtime.GOOS == "linux" {
		paths = append(paths, "/proc/new.png") // a folder in which not even root can write
	}
	// The work would take hours, or fail for want of its input.
	const sweep, reality = "sweep --trials 9000000 ", "figure reality-mining --data none --truth none "
	for _, line := range []string{
		"sample --out", "sample --out new --truth-out", "sample --out new --weights-out", "solve none --y-out",
		sweep + "--out", sweep + "--out new --csv", sweep + "--out new --plot", "need obs --vary nodes=900,990 --trials 9000 --plot",
		"merge none --plot", "figure sparse --full --plot", reality + "--plot", reality + "--plot-nodes", "cluster none --out", "open none --out",
	} {
		for _, path := range paths {
			stdout, stderr, status := planted(t, append(strings.Fields(line), path)...)
			if status != exitBadInput || stdout != "" || strings.Count(stderr, "\n") != 1 || strings.Count(stderr, path) != 1 {
				t.Errorf("%s %s: status %d, %q", line, path, status, stderr)
			}
		}
	}
	entries, _ := os.ReadDir(".")
	if kept, _ := os.ReadFile("kept.png"); len(entries) != 1 || string(kept) != "old" {
		t.Errorf("left %v, and %q", entries, kept)
	}
}

func TestAComplaintHasNoSpeltOutNewline(t *testing.T) {
	if got := complaint(errors.Join(errors.New("full"), errors.New("\x1b[2J"))); got != `full; \x1b[2J` {
		t.Errorf("got %q", got)
	}
	if got := complaint(errors.New("panic\n" + string(debug.Stack()))); !strings.HasPrefix(got, "panic\ngoroutine") {
		t.Errorf("got %q", got)
	}
}

func TestAShardOfAHugeSweepReportsInOneLine(t *testing.T) {
	t.Chdir(t.TempDir())
	got := succeed(t, "sweep -n 12 --vary seed=1:100000 --trials 1 --shard 2/50000 --out part.csv")
	if want := "Shard 2/50000 is done, with 2 of 2 trials in part.csv. Join the shards with planted merge.\n"; got != want {
		t.Errorf("got %.200q", got)
	}
}
