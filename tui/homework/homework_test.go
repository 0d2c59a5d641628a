package homework

import (
	"os"
	"strings"
	"testing"

	"github.com/planted-explorer/planted/tui/lessonfile"
)

func sampleLesson(t *testing.T) *lessonfile.Lesson {
	t.Helper()
	const path = "../lessonfile/testdata/format2.txt"
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	l, err := lessonfile.Read(path, strings.NewReader(strings.Replace(string(text), "Here it is.", "<script>", 1)))
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func TestProgressInFormat1MakesATranscript(t *testing.T) {
	progress, err := Load("testdata")
	if err != nil {
		t.Fatal(err)
	}
	var got strings.Builder
	err = progress.WriteTranscript(&got, []*lessonfile.Lesson{sampleLesson(t)})
	for _, want := range []string{"1 of 3", "✗ wrong: 132", "✓ right: μ = 0.8", "asked to be shown"} {
		if err != nil || !strings.Contains(got.String(), want) {
			t.Errorf("no %q in %s (%v)", want, &got, err)
		}
	}
}

func TestASheetHasPicturesAndOnlyItsKeyHasAnswers(t *testing.T) {
	for markdown, picture := range map[bool]string{false: "data:image/png", true: "```text"} {
		sheet, key, err := NewSheets(t.Context(), sampleLesson(t), markdown, 1)
		if err != nil {
			t.Fatal(err)
		}
		for isKey, s := range map[bool]Sheet{false: sheet, true: key} {
			var b strings.Builder
			err := s.Write(&b)
			has := func(text string) bool { return strings.Contains(b.String(), text) }
			if err != nil || !has(picture) || has("Answer: 66") != isKey || has("counts once") != isKey || !markdown && has("<script>") {
				t.Errorf("markdown %v, key %v: got %v and %.400s", markdown, isKey, err, &b)
			}
		}
	}
}
