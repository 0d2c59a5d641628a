package sweep

import (
	"math"
	"slices"
	"strings"
	"testing"
)

// format2.csv must open in every later release, so never change it.
const format2 = "testdata/format2.csv"

func TestFormat2(t *testing.T) {
	s, gaps, err := Merge(format2)
	if err != nil || gaps != nil || differ(s, grid(t, "--nu 2/n --nodes 24 --clusters 2", 2, "mu=8/n,20/n", "method=psd,bp")) != "" {
		t.Fatal(gaps, err)
	}
	saved := read(t, format2)
	again := string(newestFormat.appendRows(newestFormat.header(s, Shard{}), s, Shard{}, nil))
	if !slices.Equal(slices.Sorted(strings.Lines(again)), slices.Sorted(strings.Lines(saved))) {
		t.Errorf("it is now written as\n%s", again)
	}
	for row, want := range map[string]string{
		"0,0,1.5,0,0,0,0,0,0\n": `accuracy is "1.5"`,
		"0,0,1,NaN,0,0,0,0,0\n": `pair_error is "NaN"`,
		"0,0,1,,0,0,0,0,0\n":    `pair_error is ""`,
		"0,0,0,0,0,0\n":         "6 fields, but a trial has 9",
	} {
		if _, _, err := Merge(write(t, saved+row)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", row, err, want)
		}
	}
}

func TestFormat1ResumesInItsOwnFormat(t *testing.T) {
	saved := read(t, format1)
	path := write(t, saved[:strings.Index(saved, "4,1,")+5])
	s := runInto(t, format1Sweep(t), path, Shard{})
	if text := read(t, path); text != saved {
		t.Errorf("the file became\n%s", text)
	}
	if old, fresh := s.points[0], s.points[5]; !math.IsNaN(old.Score(Accuracy).Mean) || fresh.Scored != 1 || fresh.Score(Accuracy).Mean != 1 {
		t.Errorf("got %+v and %+v", old.Tally, fresh.Tally)
	}
}

func TestShardsOfBothFormatsMerge(t *testing.T) {
	old, _, _ := Merge(format1)
	first := write(t, string(oldestFormat.appendRows(oldestFormat.header(old, Shard{1, 2}), old, Shard{1, 2}, nil)))
	second, whole := write(t, ""), write(t, "")
	runInto(t, format1Sweep(t), second, Shard{2, 2})
	s, gaps, err := Merge(first, second)
	if err != nil || gaps != nil {
		t.Fatal(gaps, err)
	}
	runInto(t, s, whole, Shard{})
	again, _, err := Merge(whole)
	if err != nil || !slices.Equal(again.outcomes, s.outcomes) {
		t.Fatalf("%v in\n%s", err, read(t, whole))
	}
	for i, p := range again.points {
		if p.Trials != 2 || p.Scored != 1 || p.Recovered != old.points[i].Recovered {
			t.Errorf("point %d has %+v", i, p.Tally)
		}
	}
}
