package main

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"
)

// readInput hands read the named file, or standard input for "-". Any error is
// the input's fault, and names the file.
func readInput(cmd *cobra.Command, path string, read func(io.Reader) error) error {
	if path == "-" {
		return badInput(about("standard input", read(cmd.InOrStdin())))
	}
	file, err := os.Open(path)
	if err != nil {
		return badInput(about(path, err))
	}
	return badInput(about(path, errors.Join(read(file), file.Close())))
}

// about names the file in err once, however the system worded it.
func about(path string, err error) error {
	if err == nil {
		return nil
	}
	if system := new(fs.PathError); errors.As(err, &system) {
		err = system.Err
	}
	return fmt.Errorf("%s: %w", path, err)
}

// checkOutputs refuses, before any work is done, an output that cannot be written
// or that would replace an input or another output. Empty paths are skipped.
func checkOutputs(inputs []string, outputs ...string) error {
	taken := append([]string(nil), inputs...)
	for _, path := range outputs {
		if path == "" || isStream(path) {
			continue
		}
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			return badInput(fmt.Errorf("%s is a folder: name a file to write", path))
		}
		if info, err := os.Stat(filepath.Dir(path)); err != nil || !info.IsDir() {
			return badInput(fmt.Errorf("cannot write %s: there is no folder %s", path, filepath.Dir(path)))
		}
		for _, other := range taken {
			if other != "" && sameFile(path, other) {
				return badInput(fmt.Errorf("%s is also read or written by this command: choose another name for the output", path))
			}
		}
		taken = append(taken, path)
	}
	return nil
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA == nil && errB == nil {
		return os.SameFile(infoA, infoB)
	}
	a, errA = filepath.Abs(a)
	b, errB = filepath.Abs(b)
	return errA == nil && errB == nil && a == b
}

// isStream reports whether path is "-", a pipe or a device, which are written in place.
func isStream(path string) bool {
	info, err := os.Stat(path)
	return path == "-" || err == nil && !info.IsDir() && !info.Mode().IsRegular()
}

// writeFile makes the file appear whole or not at all. "-" is standard output.
func writeFile(path string, write func(io.Writer) error) error {
	if path == "-" {
		return buffered(os.Stdout, write)
	}
	if isStream(path) {
		stream, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		return errors.Join(buffered(stream, write), stream.Close())
	}
	linked, _ := filepath.EvalSymlinks(path) // empty for a new file
	target := cmp.Or(linked, path)
	draft, err := os.OpenFile(filepath.Join(filepath.Dir(target), ".planted-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return about(path, err)
	}
	if old, err := os.Stat(target); err == nil {
		_ = draft.Chmod(old.Mode()) // some file systems have no modes
	}
	if err = errors.Join(buffered(draft, write), draft.Close()); err == nil {
		err = os.Rename(draft.Name(), target)
	}
	if err != nil {
		_ = os.Remove(draft.Name()) // the first error is the one to report
	}
	return about(path, err)
}

func buffered(w io.Writer, write func(io.Writer) error) error {
	buffer := bufio.NewWriterSize(w, 1<<16)
	if err := write(buffer); err != nil {
		return err
	}
	return buffer.Flush()
}
