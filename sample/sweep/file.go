package sweep

import (
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
)

// A saved sweep is CSV. Rows that start with # describe the sweep, a row names
// the columns, and then each finished trial adds one row:
//
//	#planted-sweep,1
//	#setting,--mu 0.7 --nu 0.1
//	#vary,mu,0.4,0.5
//	#trials,100
//	#shard,1 of 3
//	point,trial,recovered,refined_recovered,certified,unfinished
//	0,0,0,1,0,0
const (
	magic      = "#planted-sweep"
	fileFormat = "1"
)

var (
	columns     = []string{"point", "trial", "recovered", "refined_recovered", "certified", "unfinished"}
	columnFlags = []outcome{recovered, refined, certified, unfinished}
)

// description returns the rows that tell this sweep from any other.
func (s *Sweep) description() [][]string {
	var rows [][]string
	if s.listed {
		for _, p := range s.Points() {
			rows = append(rows, []string{"#point", joinFlags(p.Setting)})
		}
	} else {
		rows = append(rows, []string{"#setting", joinFlags(s.base)})
	}
	for _, axis := range s.axes {
		rows = append(rows, append([]string{"#vary", axis.Param.Name}, axis.Values...))
	}
	return append(rows, []string{"#trials", strconv.Itoa(s.trials)})
}

func (s *Sweep) header(shard Shard) []byte {
	var text bytes.Buffer
	rows := slices.Concat([][]string{{magic, fileFormat}}, s.description(),
		[][]string{{"#shard", fmt.Sprintf("%d of %d", max(shard.Index, 1), max(shard.Count, 1))}, columns})
	_ = csv.NewWriter(&text).WriteAll(rows) // a Buffer takes every write
	return text.Bytes()
}

func (s *Sweep) appendRow(text []byte, job int, o outcome) []byte {
	text = fmt.Appendf(text, "%d,%d", job/s.trials, job%s.trials)
	for _, flag := range columnFlags {
		text = fmt.Appendf(text, ",%d", o.count(flag))
	}
	return append(text, '\n')
}

// appendRows appends the shard's finished trials, but for those that saved has too.
func (s *Sweep) appendRows(text []byte, shard Shard, saved *Sweep) []byte {
	for job := range len(s.outcomes) {
		if o := s.outcome(job); o != 0 && shard.owns(job) && (saved == nil || saved.outcomes[job] == 0) {
			text = s.appendRow(text, job, o)
		}
	}
	return text
}

// File keeps the trials of one shard of a sweep on disk as they finish.
type File struct {
	sweep *Sweep
	shard Shard
	file  *os.File
}

// Open creates the file for a shard of s, or adds to s the trials that an
// earlier run left in it, and to it those that s has already.
// A file that holds anything else, or that another File has open, is refused untouched.
func (s *Sweep) Open(path string, shard Shard) (*File, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file", path)
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return nil, err
	}
	f := &File{s, shard, file}
	if err := f.resume(); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", path, err), file.Close())
	}
	return f, nil
}

func (f *File) resume() error {
	if !lock(f.file) {
		return errors.New("another sweep is writing it: wait for that one, or give each --shard a file of its own")
	}
	text, err := readAll(f.file)
	if err != nil {
		return err
	}
	if rest, started := bytes.CutPrefix(f.sweep.header(f.shard), text); started { // new, or cut short in its header
		_, err = f.file.Write(f.sweep.appendRows(rest, f.shard, nil))
		return err
	}
	saved, err := parse(text)
	if err != nil {
		return err
	}
	if difference := differ(saved.sweep, f.sweep); difference != "" {
		return fmt.Errorf("made by another sweep (%s): choose another file, or delete this one", difference)
	}
	if saved.shard != f.shard {
		return fmt.Errorf("holds shard %s, not %s: give each shard a file of its own", saved.shard, f.shard)
	}
	f.sweep.absorb(saved.sweep)
	var rest []byte
	if saved.torn > 0 {
		// By name, since Windows cannot shorten a file that is open for appending.
		if err := os.Truncate(f.file.Name(), int64(len(text)-saved.torn)); err != nil {
			return err
		}
	} else if !bytes.HasSuffix(text, []byte("\n")) {
		rest = []byte("\n")
	}
	_, err = f.file.Write(f.sweep.appendRows(rest, f.shard, saved.sweep))
	return err
}

func (s *Sweep) absorb(other *Sweep) {
	for job, o := range other.outcomes {
		if o != 0 {
			s.record(job, o)
		}
	}
}

// Run is Sweep.Run for the file's shard. Each trial is written as it finishes,
// so that even a kill loses only those under way.
func (f *File) Run(ctx context.Context, options Options) error {
	return f.sweep.run(ctx, options, f.shard, func(job int, o outcome) error {
		_, err := f.file.Write(f.sweep.appendRow(nil, job, o))
		return err
	})
}

// Close closes the file.
func (f *File) Close() error { return f.file.Close() }
