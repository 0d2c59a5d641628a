package main

import (
	"flag"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var record = flag.String("record", "", "write testdata/released.txt from the released `program` at this absolute path")

// jsonCommands give every kind of JSON object between them. Each may read the files of those before it.
var jsonCommands = []string{
	"-n 24",
	"check",
	"check --model markov",
	"check --model labels --assume-mu 0.2,0.2,0.2,0.2,0.2",
	"run -n 24 --mu 0.3 --program nuclear",
	"sample -n 24 -r 2 -T 20 --obs 1 --out graph.csv --truth-out truth.csv --weights-out W.csv",
	"solve W.csv",
	"sweep -n 24 -r 2 --vary mu=0.2,0.99 --obs 1 --trials 4 --out saved.csv",
	"merge saved.csv",
	"need obs --mu 0.98 --nu 0.02 -r 2 --target 0.7 --trials 20 --vary nodes=20,40",
	"need obs --mu 0.12 -n 24 --trials 20",
	"figure",
	"figure wrong-weights --trials 1 --shard 9/16 --out part.csv",
	"figure reality-mining --data graph.csv --truth truth.csv --trials 1",
	"cluster graph.csv --truth truth.csv -r 2",
	"cluster graph.csv --truth truth.csv --train-nodes 8",
	"open graph.csv --dry-run",
	"lesson",
	"lesson mine.txt --check",
}

const checkedLesson = "format: 1\ntitle: Mine\nstep: One\nset: -n 24 --mu 1 --nu 0\nsay: Look.\ncheck: recovered\n"

// TestReleasedFlagsAndJSONNamesRemain finds each line of the recorded list in today's program.
func TestReleasedFlagsAndJSONNamesRemain(t *testing.T) {
	list, err := filepath.Abs("testdata/released.txt")
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	if err := os.WriteFile("mine.txt", []byte(checkedLesson), 0o600); err != nil {
		t.Fatal(err)
	}
	if *record != "" {
		recordRelease(t, list)
		return
	}
	text, err := os.ReadFile(list)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		head, names, _ := strings.Cut(line, ": ")
		kind, command, _ := strings.Cut(head, " ")
		var remains func(name string) bool
		if kind == "flags" {
			remains = func(name string) bool { return takesFlag(command, name) }
		} else {
			found := jsonNames(t, succeed(t, command+" --json"))
			remains = func(name string) bool { return slices.Contains(found, name) }
		}
		if lost := slices.DeleteFunc(strings.Fields(names), remains); len(lost) > 0 {
			t.Errorf("planted %s has lost %v", command, lost)
		}
	}
}

// takesFlag reports whether a command has a flag, written as -n/--nodes= if it has a letter and needs a value.
func takesFlag(command, written string) bool {
	cmd, rest, err := newRootCommand().Find(strings.Fields(command))
	if err != nil || len(rest) > 0 {
		return false
	}
	cmd.InitDefaultHelpFlag()
	cmd.InitDefaultVersionFlag()
	letter, long, _ := strings.Cut(written, "--")
	long, needsValue := strings.CutSuffix(long, "=")
	f := cmd.Flags().Lookup(long)
	return f != nil && needsValue == (f.NoOptDefVal == "") && (letter == "" || letter == "-"+f.Shorthand+"/")
}

// jsonNames lists the path to every name in a JSON text, as in solve.status. Lists add nothing to a path.
func jsonNames(t *testing.T, text string) []string {
	names := map[string]bool{}
	var walk func(prefix string, value any)
	walk = func(prefix string, value any) {
		switch value := value.(type) {
		case []any:
			for _, item := range value {
				walk(prefix, item)
			}
		case map[string]any:
			for name, item := range value {
				name = strings.ReplaceAll(name, " ", "+") // spaces part the names in the list
				names[prefix+name] = true
				walk(prefix+name+".", item)
			}
		}
	}
	walk("", decode[any](t, text))
	return slices.Sorted(maps.Keys(names))
}

// helpLine matches a flag's letter, its name, the word for its value and its alias.
var helpLine = regexp.MustCompile(`(?m)^  (?:(-\w), |    )(--[\w-]+)( \S+)?  .*?(?:; also (--\w+))?$`)

func recordRelease(t *testing.T, list string) {
	released := func(line string) string {
		out, err := exec.Command(*record, strings.Fields(line)...).Output()
		if err != nil {
			t.Fatalf("%s: %v", line, err)
		}
		return string(out)
	}
	var lines []string
	for command := range strings.SplitSeq(",check,run,sample,solve,sweep,need,merge,figure,figure reality-mining,cluster,open,lesson", ",") {
		line := strings.TrimSpace("flags "+command) + ":"
		for _, match := range helpLine.FindAllStringSubmatch(released(command+" --help"), -1) {
			letter, long, value, alias := match[1], match[2], match[3], match[4]
			if value != "" && !strings.Contains(value, "[=") {
				long += "="
			}
			line += " " + strings.TrimPrefix(letter+"/"+long, "/")
			if alias != "" {
				line += " " + alias + "="
			}
		}
		lines = append(lines, line)
	}
	for _, command := range jsonCommands {
		lines = append(lines, "json "+command+": "+strings.Join(jsonNames(t, released(command+" --json")), " "))
	}
	if err := os.WriteFile(list, []byte(strings.Join(lines, "\n")+"\n"), 0o600); err != nil {
		t.Fatal(err)
	}
}
