package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

type jsonObject = map[string]json.RawMessage

// succeed runs a command line that must exit with 0, and returns what it prints.
func succeed(t *testing.T, line string) string {
	t.Helper()
	stdout, stderr, status := planted(t, strings.Fields(line)...)
	if status != 0 {
		t.Fatalf("planted %s: status %d: %s", line, status, stderr)
	}
	return stdout
}

func hasFields(t *testing.T, object jsonObject, names string) {
	t.Helper()
	for _, name := range strings.Fields(names) {
		if object[name] == nil {
			t.Errorf("no %q among %v", name, slices.Sorted(maps.Keys(object)))
		}
	}
}

func TestRunKeepsItsJSONNames(t *testing.T) {
	run := decode[jsonObject](t, succeed(t, "run -n 60 --p 1 --q 0 --json"))
	hasFields(t, run, "format setting sizes predictors limits forecast conditions solve clusters recovered refined_recovered reason misplaced ari")
	hasFields(t, decode[jsonObject](t, string(run["solve"])), "status certified objective upper_bound violation iterations seconds")
	hasFields(t, decode[jsonObject](t, string(run["limits"])), "detection information program")
	predictors := decode[jsonObject](t, string(run["predictors"]))
	hasFields(t, predictors, "kl_mu_nu kl_nu_mu kl_sum triangle renyi_half chernoff")
	first := decode[[]jsonObject](t, string(run["conditions"]))[0]
	hasFields(t, first, "id applies holds critical_c inequalities why_not")
	got := []string{string(run["format"]), string(run["recovered"]), string(run["reason"]), string(predictors["kl_sum"]), string(first["critical_c"])}
	if want := []string{"1", "true", "null", `"inf"`, "null"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestWithNoTerminalTheExplorerPrintsARun(t *testing.T) {
	text := succeed(t, "")
	for _, want := range []string{"3 clusters of 80", "Recovered exactly", "Theorem 1", "heuristic"} {
		if !strings.Contains(text, want) || strings.Contains(text, "\x1b") {
			t.Errorf("no %q, or an escape sequence, in\n%s", want, text)
		}
	}
}

func TestEdgeSettingsPrintNoNaN(t *testing.T) {
	for _, flags := range []string{
		"--mu 0.3 --nu 0.3", "--mu 1 --nu 0", "--mu 0 --nu 1", "--mu 0 --nu 0", "--mu 0.1 --nu 0.6", "--obs 0", "-K 1",
		"--mu 1 --nu 0 --weights no-partial", "--assume-mu 1 --assume-nu 0 -T 3", "--model gaussian --mu 10 --nu -10", "--program nuclear",
	} {
		for _, command := range []string{"check", "run", "run --json"} {
			if text := succeed(t, command+" -n 24 "+flags); strings.Contains(text, "NaN") || strings.Contains(text, "Inf") {
				t.Errorf("%s %s:\n%s", command, flags, text)
			}
		}
	}
}

func TestSolvingSampledWeightsRepeatsTheRun(t *testing.T) {
	t.Chdir(t.TempDir())
	const setting = " -n 60 --mu 0.5 --seed 4"
	succeed(t, "sample --out G.csv --truth-out T.csv --weights-out W.csv"+setting)
	type solved struct {
		Solve    struct{ Objective float64 }
		Clusters []int
	}
	run, solve := decode[solved](t, succeed(t, "run --json"+setting)), decode[solved](t, succeed(t, "solve W.csv --clusters 3 --y-out Y.csv --json"))
	if run.Solve != solve.Solve || !slices.Equal(run.Clusters, solve.Clusters) {
		t.Errorf("run gave %v, solve %v", run, solve)
	}
	numbers := func(path string) []float64 {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return decode[[]float64](t, "["+strings.Join(strings.Fields(string(data)), ",")+"]")
	}
	objective, y := 0.0, numbers("Y.csv")
	for e, w := range numbers("W.csv") {
		objective += w * y[e]
	}
	if math.Abs(objective/run.Solve.Objective-1) > 1e-5 {
		t.Errorf("the files give the objective %v, not %v", objective, run.Solve.Objective)
	}
}

func TestBadInputGetsOneLineAndStatus2(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{"W.csv": "0,1\n1,0\n", "ragged.csv": "0,1,2\n1,0\n2,1,0\n", "skew.csv": "0,1\n2,0\n"} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for line, want := range map[string]string{
		"--mu 2": "--mu", "check -K 200": "n/2", "run --nodes 20000": "10000", "run --threads -1": "--threads", "check --frob": "--frob",
		"chek": "did you mean check", "run extra": `"extra"`, "sample": "--out", "sample --out a --truth-out ./a": "another name",
		"sample --out none/G.csv": "no folder", "solve": "one file", "solve none.csv": "none.csv", "solve ragged.csv": "line 2",
		"solve skew.csv": "column", "solve W.csv --tol NaN": "--tol", "solve W.csv --clusters 3": "--clusters",
		"solve W.csv --program lp": "psd, nuclear", "solve W.csv --y-out W.csv": "another name", "check --mu \x1b[2J": `\x1b`,
	} {
		stdout, stderr, status := planted(t, strings.Fields(line)...)
		if status != 2 || stdout != "" || strings.Count(stderr, "\n") != 1 || !strings.Contains(stderr, want) {
			t.Errorf("planted %s: status %d, %q; want %q", line, status, stderr, want)
		}
	}
}

func TestAnInterruptExitsWith130(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if status := execute(ctx, []string{"run"}, nil, io.Discard, io.Discard); status != 130 {
		t.Errorf("status %d", status)
	}
}

func TestHelpVersionAndCompletion(t *testing.T) {
	for _, command := range newRootCommand().Commands() {
		if help := succeed(t, command.Name()+" --help"); !strings.Contains(help, "Examples:") {
			t.Errorf("%s has no examples", command.Name())
		}
	}
	for line, want := range map[string]string{"--version": "planted version", "completion bash": "__start_planted", "__complete run --weights n": "no-partial"} {
		if text := succeed(t, line); !strings.Contains(text, want) {
			t.Errorf("planted %s: no %q in %.200q", line, want, text)
		}
	}
}

func TestAWeightsFileKeepsHardEvidenceHard(t *testing.T) {
	path := filepath.Join(t.TempDir(), "W.csv")
	for seed := 1; seed <= 4; seed++ {
		flags := fmt.Sprint(" -n 120 --obs 1 --nu 0 --mu 0.123 --seed ", seed)
		succeed(t, "sample --weights-out "+path+flags)
		solved := decode[struct{ Clusters []int }](t, succeed(t, "solve --json "+path))
		ran := decode[struct{ Clusters []int }](t, succeed(t, "run --json"+flags))
		if !slices.Equal(solved.Clusters, ran.Clusters) {
			t.Errorf("seed %d: solve finds %v, and run %v", seed, solved.Clusters, ran.Clusters)
		}
	}
}
