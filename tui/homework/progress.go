// Package homework keeps a student's progress in the lessons, and writes what is handed out and handed in.
package homework

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/planted-explorer/planted/tui/lessonfile"
	"github.com/planted-explorer/planted/tui/savefile"
)

const progressFormat, progressName = 1, "progress.json"

// Outcome is how a step's question or goal was first met.
type Outcome string

// The outcomes.
const (
	Right Outcome = "right"
	Wrong Outcome = "wrong"
	Shown Outcome = "shown" // the student asked for the answer
)

// Answer is a student's first attempt at a step. It names the step in words, so that it outlives a reordering.
type Answer struct {
	Step    string  `json:"step"`
	Task    string  `json:"task"`
	Given   string  `json:"given,omitempty"`
	Outcome Outcome `json:"outcome"`
}

// Record is a student's way through one lesson.
type Record struct {
	Name     string   `json:"name"`
	Title    string   `json:"title"`
	Step     int      `json:"step"` // where to go on, from 1; 0 if the lesson is not under way
	Finished bool     `json:"finished"`
	Answers  []Answer `json:"answers"`
}

// task returns what a step asks of the student, or "" if it only speaks.
func task(step lessonfile.Step) string {
	if step.Goal != nil {
		return step.Say
	}
	return step.Ask
}

// AnswerTo returns the first attempt at a step. Its Outcome is empty if there has been none.
func (r Record) AnswerTo(step lessonfile.Step) Answer {
	for _, a := range r.Answers {
		if a.Step == step.Title && a.Task == task(step) {
			return a
		}
	}
	return Answer{}
}

// Note adds an attempt at a step, unless it is not the first.
func (r *Record) Note(step lessonfile.Step, given string, outcome Outcome) {
	if r.AnswerTo(step).Outcome == "" {
		r.Answers = append(r.Answers, Answer{step.Title, task(step), given, outcome})
	}
}

// Score returns how many of a lesson's questions and goals were met at the first attempt, and how many it has.
func (r Record) Score(l *lessonfile.Lesson) (right, tasks int) {
	for _, step := range l.Steps {
		if task(step) != "" {
			tasks++
		}
		if r.AnswerTo(step).Outcome == Right {
			right++
		}
	}
	return right, tasks
}

// Progress is the record of every lesson. The zero Progress is empty, and is kept nowhere.
type Progress struct {
	path    string
	records []Record
}

type progressFile struct {
	Format  int      `json:"format"`
	Lessons []Record `json:"lessons"`
}

// Load reads the progress that is kept in a folder. With no folder, or after an error,
// it returns the zero Progress, so that a file which cannot be read is never replaced.
func Load(folder string) (Progress, error) {
	if folder == "" {
		return Progress{}, nil
	}
	path := filepath.Join(folder, progressName)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Progress{path: path}, nil
	}
	if err != nil {
		return Progress{}, err
	}
	var version struct{ Format int }
	if err := json.Unmarshal(data, &version); err == nil && version.Format != progressFormat {
		return Progress{}, fmt.Errorf("%s: this release reads format %d, not %d", path, progressFormat, version.Format)
	}
	var file progressFile
	if err := json.Unmarshal(data, &file); err != nil {
		return Progress{}, fmt.Errorf("%s: %w", path, err)
	}
	return Progress{path, file.Lessons}, nil
}

// index finds a lesson by its title and its file's name, in whichever folder that is.
func (p *Progress) index(l *lessonfile.Lesson) int {
	return slices.IndexFunc(p.records, func(r Record) bool { return r.Name == filepath.Base(l.Name) && r.Title == l.Title })
}

// Of returns the record of a lesson.
func (p *Progress) Of(l *lessonfile.Lesson) Record {
	if i := p.index(l); i >= 0 {
		return p.records[i]
	}
	return Record{Name: filepath.Base(l.Name), Title: l.Title}
}

// Change edits the record of a lesson and saves it, along with whatever another window has saved meanwhile.
// After an error the change still stands in p, which is then kept nowhere.
func (p *Progress) Change(l *lessonfile.Lesson, edit func(*Record)) error {
	var err error
	if p.path != "" {
		var latest Progress
		if latest, err = Load(filepath.Dir(p.path)); err == nil {
			p.records = latest.records
		}
	}
	if p.index(l) < 0 {
		p.records = append(p.records, p.Of(l))
	}
	edit(&p.records[p.index(l)])
	if p.path != "" && err == nil {
		err = p.save()
	}
	if err != nil {
		p.path = ""
	}
	return err
}

func (p *Progress) save() error {
	if err := os.MkdirAll(filepath.Dir(p.path), 0o700); err != nil {
		return err
	}
	return savefile.Write(context.Background(), savefile.File{Path: p.path, Write: func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(progressFile{progressFormat, p.records})
	}})
}
