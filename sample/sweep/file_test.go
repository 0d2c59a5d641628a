package sweep

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func write(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "sweep.csv")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func runInto(t *testing.T, s *Sweep, path string, shard Shard) *Sweep {
	t.Helper()
	file, err := s.Open(path, shard)
	if err != nil {
		t.Fatal(err)
	}
	if err := file.Run(t.Context(), Options{Threads: 1}); err != nil {
		t.Fatal(err)
	}
	if err := file.Close(); err != nil {
		t.Fatal(err)
	}
	return s
}

// format1.csv was written by the first release. It must open in every later one, so never change it.
const format1 = "testdata/format1.csv"

func format1Sweep(t *testing.T) *Sweep {
	return grid(t, small, 2, "mu=0.3,0.7,0.95", "weights=mle,linear")
}

func TestFormat1(t *testing.T) {
	s, gaps, err := Merge(format1)
	if err != nil || gaps != nil || differ(s, format1Sweep(t)) != "" {
		t.Fatal(gaps, err)
	}
	if got, want := s.points[4].Tally, (Tally{Trials: 2, Recovered: 2, Refined: 2, Certified: 2}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if header := string(oldestFormat.header(s, Shard{})); !strings.HasPrefix(read(t, format1), header) {
		t.Errorf("the header is now\n%s", header)
	}
}

// A kill can stop a write after any byte.
func TestResumesFromEveryPrefix(t *testing.T) {
	path := write(t, "")
	want := runInto(t, grid(t, small+" --obs 1", 2, "mu=0.95,1"), path, Shard{})
	whole := read(t, path)
	for length := range len(whole) + 1 {
		if length < len(whole)-60 && length%20 != 0 {
			continue
		}
		path := write(t, whole[:length])
		got := runInto(t, grid(t, small+" --obs 1", 2, "mu=0.95,1"), path, Shard{})
		if text := read(t, path); text != whole || !slices.Equal(got.outcomes, want.outcomes) {
			t.Fatalf("from %d bytes the file became\n%s", length, text)
		}
	}
}

func TestOpenLeavesOtherFilesAlone(t *testing.T) {
	saved := read(t, format1)
	for _, c := range []struct{ text, want string }{
		{"source,target\n1,2\n", "not a saved sweep"},
		{"12345", "not a saved sweep"},
		{strings.Replace(saved, "--nu 0.1", "--nu 0.2", 1), "it has --nu 0.2, not --nu 0.1"},
		{strings.Replace(saved, "--nu 0.1", "--nu 0.1 --seed 2", 1), "it has --seed 2"},
		{strings.Replace(saved, "#trials,2", "#trials,3", 1), "it has --trials 3, not --trials 2"},
		{strings.Replace(saved, "#trials,2\n", "", 1), "one row each"},
		{strings.Replace(saved, "sweep,1", "sweep,3", 1), "this release reads formats up to 2"},
		{strings.Replace(saved, "sweep,1", "sweep,2", 1), "expected the column names point,trial,accuracy"},
		{string(newestFormat.header(format1Sweep(t), Shard{2, 3})), "holds shard 2/3, not 1/1"},
		{strings.Replace(saved, "1 of 1", "1 of 2", 1), "is not in shard 1/2"},
		{saved + "0,0,1,1,1,0\n", "line 20: trial 0 of point 0 came earlier"},
		{saved + "6,0,1,1,1,0\n", `line 20: point is "6"`},
		{saved + "0,0,1\n", "line 20: 3 fields"},
	} {
		path := write(t, c.text)
		if _, err := format1Sweep(t).Open(path, Shard{}); err == nil || !strings.Contains(err.Error(), c.want) || read(t, path) != c.text {
			t.Errorf("got %v, want %q and the file unchanged", err, c.want)
		}
	}
}

func TestReadsWhatASpreadsheetSaves(t *testing.T) {
	want, _, _ := Merge(format1)
	got, gaps, err := Merge(write(t, "\ufeff"+strings.ReplaceAll(read(t, format1), "\n", ",,\r\n,,,\r\n")))
	if err != nil || gaps != nil || !slices.Equal(got.outcomes, want.outcomes) {
		t.Fatal(gaps, err)
	}
}

func TestMergeNamesTheShardAtFault(t *testing.T) {
	whole, _, _ := Merge(format1)
	part := func(index, count int) string {
		return write(t, string(newestFormat.appendRows(newestFormat.header(whole, Shard{index, count}), whole, Shard{index, count}, nil)))
	}
	one, two, three := part(1, 3), part(2, 3), part(3, 3)
	if s, gaps, err := Merge(three, one, two); err != nil || gaps != nil || !slices.Equal(s.outcomes, whole.outcomes) {
		t.Fatal(gaps, err)
	}
	foreign, begun := write(t, strings.Replace(read(t, two), "--nu 0.1", "--nu 0.2", 1)), write(t, string(oldestFormat.header(whole, Shard{2, 3})))
	for want, paths := range map[string][]string{
		"shard 2/3 is missing":                     {one, three},
		"shards 1/3, 3/3 are missing":              {two},
		"and 9999979 more are missing":             {part(1, MaxTrials)},
		"shard 1/3 is repeated":                    {one, two, three, one},
		foreign + " is foreign":                    {one, foreign, three},
		"it is shard 2/4":                          {one, part(2, 4), three},
		"shard 2/3 in " + begun + " is unfinished": {one, begun, three},
	} {
		_, gaps, err := Merge(paths...)
		if err != nil {
			gaps = []string{err.Error()}
		}
		if !strings.Contains(strings.Join(gaps, "\n"), want) {
			t.Errorf("got %q, want %q", gaps, want)
		}
	}
}

// What a file says of its sweep must rebuild the very same settings.
func TestDescriptionKeepsTheSettings(t *testing.T) {
	for flags, axes := range map[string]string{
		"--model gaussian --assume-mu 1":    "nu=0,0.5 weights=mle,assumed",
		"--assume-mu 0.5":                   "assume-mu=0.3,0.4 weights=mle,assumed",
		"--model markov":                    "mu=0.8,0.8/0.9,0.9 snapshots=2,3",
		"--model labels":                    "mu.2=0.1,0.5",
		"--sizes 60,25":                     "nodes=20,170",
		"--nodes 240 --clusters 3":          "size=20,30",
		"--clusters 4 --size 10":            "size=20,30",
		"--obs 0.5":                         "model=gaussian,binary,markov",
		"--seed 18446744073709551615 --c 2": "",
	} {
		s := grid(t, flags, 1, strings.Fields(axes)...)
		p, err := parse(oldestFormat.header(s, Shard{}))
		if err != nil || differ(p.sweep, s) != "" ||
			!slices.EqualFunc(p.sweep.points, s.points, func(a, b Point) bool { return a.Setting.String() == b.Setting.String() }) {
			t.Errorf("%s over %s does not read back: %v\n%s", flags, axes, err, oldestFormat.header(s, Shard{}))
		}
	}
}

func FuzzParse(f *testing.F) {
	text, err := os.ReadFile(format1)
	if err != nil {
		f.Fatal(err)
	}
	f.Add(text)
	f.Fuzz(func(t *testing.T, text []byte) {
		p, err := parse(text)
		if err != nil {
			return
		}
		saved := p.format.appendRows(p.format.header(p.sweep, p.shard), p.sweep, p.shard, nil)
		if again, err := parse(saved); err != nil || !slices.Equal(again.sweep.outcomes, p.sweep.outcomes) {
			t.Errorf("%q reads back wrongly: %v", saved, err)
		}
	})
}
