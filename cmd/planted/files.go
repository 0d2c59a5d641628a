package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/planted-explorer/planted/tui/savefile"
)

// readInput hands read the named file, or standard input for "-". Any error is
// the input's fault, and names the file.
func readInput(cmd *cobra.Command, path string, read func(io.Reader) error) error {
	if err := refuseFiles(cmd); err != nil {
		return err
	}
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
func checkOutputs(cmd *cobra.Command, inputs []string, outputs ...string) error {
	for _, path := range outputs {
		if path == "" {
			continue
		}
		if err := refuseFiles(cmd); err != nil {
			return err
		}
		if err := savefile.Check(cmd.Context(), path); err != nil {
			return badInput(err)
		}
	}
	return checkDistinct(inputs, outputs...)
}

// checkDistinct refuses an output that is an input or another output, by whatever name.
func checkDistinct(inputs []string, outputs ...string) error {
	taken := slices.Clone(inputs)
	for _, path := range outputs {
		if path == "" {
			continue
		}
		target, err := savefile.Target(path)
		if err != nil {
			return badInput(err)
		}
		if target != "" && slices.ContainsFunc(taken, func(other string) bool { return other != "" && sameFile(target, other) }) {
			return badInput(fmt.Errorf("%s is also read or written by this command: choose another name for the output", path))
		}
		taken = append(taken, target)
	}
	return nil
}

// checkSweepFile refuses an --out for trials that cannot be added to and read again.
func checkSweepFile(path string) error {
	if path == "" {
		return nil
	}
	target, err := savefile.Target(path)
	if err == nil && target == "" {
		err = fmt.Errorf("--out %s: needs a file of its own that can be read again; for standard output use --csv or --json", path)
	}
	return badInput(err)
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

// writeFile makes the file appear whole or not at all. "-" is standard output.
func writeFile(cmd *cobra.Command, path string, write func(io.Writer) error) error {
	if err := refuseFiles(cmd); err != nil {
		return err
	}
	return savefile.Write(cmd.Context(), savefile.File{Path: path, Write: write})
}
