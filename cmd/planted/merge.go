package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/planted-explorer/planted/sample/sweep"
)

func newMergeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "merge PART...",
		Short: "Join the shards of a sweep, or plot a saved sweep again",
		Long: `Join the --out files of "planted sweep --shard I/N", for I from 1 to N, and print
what the whole sweep would. With one whole file, plot it again.`,
		Example: `  planted merge part-*.csv --out whole.csv
  planted merge whole.csv --x kl_sum --plot curve.pdf`,
	}
	out := cmd.Flags().String("out", "", "save the joined trials as one `file`, from which the sweep can resume")
	partial := cmd.Flags().Bool("partial", false, "show what there is, even if shards are missing or unfinished")
	view, results := addViewFlags(cmd), addResultFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		if paths = results.csv.claim(paths, 1); len(paths) == 0 {
			return badInput(errors.New("merge needs the files that planted sweep --out wrote"))
		}
		if err := results.check(cmd, paths, *out); err != nil {
			return err
		}
		s, gaps, err := sweep.Merge(paths...)
		if err != nil {
			return badInput(err)
		}
		if gaps != nil && !*partial {
			shown := strings.Join(gaps[:min(len(gaps), 5)], "; ")
			return badInput(fmt.Errorf("%s: finish the sweep, or add --partial to see what there is", shown))
		}
		for _, gap := range gaps {
			fmt.Fprintln(cmd.ErrOrStderr(), gap)
		}
		if err := view.check(s); err != nil {
			return err
		}
		if *out != "" {
			if err := saveWhole(s, *out); err != nil {
				return err
			}
		}
		return printSweep(cmd, s, view, results)
	}
	return cmd
}

// saveWhole adds the trials to a file, which as with sweep --out must be new or of the same sweep.
func saveWhole(s *sweep.Sweep, path string) error {
	file, err := s.Open(path, sweep.Shard{})
	if err != nil {
		return badInput(err)
	}
	return file.Close()
}
