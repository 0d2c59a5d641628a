package main

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/planted-explorer/planted/cmd/planted/internal/report"
	"github.com/planted-explorer/planted/model"
	"github.com/planted-explorer/planted/model/words"
	"github.com/planted-explorer/planted/sample/trial"
)

// slowMethod is the expected time past which a method runs only if it is named.
const slowMethod = time.Minute

func newCompareCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compare",
		Short: "Put one graph through every method, and print how each did",
		Example: `  planted compare --mu 0.22
  planted compare -n 200 -K 50 --mu 0.27 --nu 0.02 --methods psd,known-r,genie
  planted compare -n 100000 -r 2 --mu 6/n --nu 1/n --obs 1 --json`,
		Args: noArguments,
	}
	flags, threads, asJSON := addSettingFlags(cmd), addThreadsFlag(cmd), addJSONFlag(cmd)
	names := cmd.Flags().StringSlice("methods", nil, "the methods to run (default all that should take under a minute)")
	addThemeFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		s, err := flags.settingForAnyMethod()
		if err != nil {
			return err
		}
		entries, err := entrants(cmd.Context(), s, *names, flags.values()["method"]+flags.values()["program"] != "")
		if err != nil {
			return badInput(err)
		}
		bar := newProgressBar(cmd)
		err = race(cmd.Context(), s, entries, trial.Options{Threads: *threads, Progress: bar.solving})
		bar.clear()
		if err != nil {
			return err
		}
		comparison, err := report.NewComparison(cmd.Context(), s, entries)
		if err != nil {
			return err
		}
		if *asJSON {
			return report.WriteJSON(cmd.OutOrStdout(), comparison)
		}
		page := newPage(cmd)
		page.Comparison(s, entries, comparison)
		return page.Flush()
	}
	return cmd
}

// entrants lists the named methods, or else all of them with a reason beside those to skip.
// The setting's own method runs however slow it is, if it was stated.
func entrants(ctx context.Context, s model.Setting, names []string, stated bool) ([]report.Entry, error) {
	method, _ := model.Lookup("method")
	var entries []report.Entry
	for _, name := range names {
		named, err := method.Set(s, name)
		if err != nil {
			return nil, fmt.Errorf("--methods %q: choose from %s", name, strings.Join(method.Choices(s), ", "))
		}
		if err := named.Validate(); err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(entries, func(e report.Entry) bool { return e.Method == named.Method() }) {
			entries = append(entries, report.Entry{Method: named.Method()})
		}
	}
	if entries != nil {
		return entries, nil
	}
	methods := s.Methods()
	if !slices.Contains(methods, s.Method()) {
		methods = append(methods, s.Method())
	}
	for _, m := range methods {
		e, each := report.Entry{Method: m}, s
		each.Program = m.Name
		expected, _ := trial.Cost(each)
		switch {
		case each.Validate() != nil:
			e.Skipped = "too many nodes"
		case trial.Admit(ctx, each) != nil:
			e.Skipped = "too much for this server"
		case expected > slowMethod && (!stated || m.Name != s.Program):
			e.Skipped = "about " + words.Duration(expected)
		}
		entries = append(entries, e)
	}
	err := trial.Admit(ctx, s)
	if err != nil && !slices.ContainsFunc(entries, func(e report.Entry) bool { return e.Skipped == "" }) {
		return nil, err
	}
	return entries, nil
}

// race fills in the result of each entry that is not skipped, all on one graph.
func race(ctx context.Context, s model.Setting, entries []report.Entry, o trial.Options) (err error) {
	var t *trial.Trial
	for i, e := range entries {
		if e.Skipped != "" {
			continue
		}
		if t == nil {
			s.Program = e.Method.Name
			if t, err = trial.Prepare(ctx, s); err != nil {
				return err
			}
		}
		if entries[i].Result, err = t.Run(ctx, e.Method.Name, o); err != nil {
			return err
		}
	}
	return nil
}
