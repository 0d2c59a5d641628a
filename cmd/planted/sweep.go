package main

import (
	"github.com/spf13/cobra"

	"github.com/planted-explorer/planted/cmd/planted/internal/report"
	"github.com/planted-explorer/planted/sample/sweep"
	"github.com/planted-explorer/planted/tui/draw"
	"github.com/planted-explorer/planted/tui/sweepchart"
)

func newSweepCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "sweep",
		Short: "Measure the recovery rate over one or two parameters",
		Long: `Measure the recovery rate over one or two parameters, or at one point.

One parameter gives a curve. A second gives a curve for each of its values, or a
phase diagram when both have eight or more numbers. Trial k uses seed + k, so the
counts are the same however the work is split.`,
		Example: `  planted sweep --vary mu=0.3:0.6:0.025
  planted sweep --vary obs=auto --vary snapshots=1,2,4 --x kl_sum --plot collapse.png
  planted sweep --vary mu=0.2:0.9:0.05 --vary obs=0.1:1:0.1 --trials 20 --out phase.csv`,
	}
	setting, vary := addSettingFlags(cmd), addVaryFlag(cmd)
	trials := cmd.Flags().Int("trials", 100, "graphs at each point")
	running, x, results := addRunFlags(cmd), addMeasureFlag(cmd), addResultFlags(cmd)
	cmd.Args = func(cmd *cobra.Command, args []string) error { return noArguments(cmd, results.csv.claim(args, 0)) }
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		s, err := vary.grid(setting, *trials)
		if err != nil {
			return err
		}
		if err := checkMeasure(s, *x); err != nil {
			return err
		}
		return running.run(cmd, s, results, func() error { return printSweep(cmd, s, *x, results) })
	}
	return cmd
}

func printSweep(cmd *cobra.Command, s *sweep.Sweep, measureID string, results resultFlags) error {
	x, err := measure(s, measureID)
	if err != nil {
		return err
	}
	// The refined rate and the forecast triple the lines, and a terminal has less room than a slide.
	_, rows := s.Rows()
	return results.write(cmd, s.Table,
		func() draw.Chart { return sweepchart.Of(s, x, len(rows) <= 3) },
		func() error { return report.WriteJSON(cmd.OutOrStdout(), report.NewSweep(s)) },
		func() error {
			page := newPage(cmd)
			page.Sweep(s, sweepchart.Of(s, x, len(rows) == 1))
			return page.Flush()
		})
}
