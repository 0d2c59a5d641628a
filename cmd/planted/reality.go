package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/planted-explorer/planted/cmd/planted/internal/reality"
	"github.com/planted-explorer/planted/cmd/planted/internal/report"
	"github.com/planted-explorer/planted/sample"
	"github.com/planted-explorer/planted/sample/fit"
)

func newRealityMiningCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "reality-mining --data FILE --truth FILE",
		Short: "Accuracy against training size on the Reality Mining contacts (Figures 3, 11 and 12; needs the data)",
		Long: `Repeat Appendix A.4 on weekly contacts: the pair accuracy of the union, independent
and markov fits over 14 and 5 weeks, with the laws estimated from random pairs, and
from random subjects who are then left out. The periods start at week 6, the start
of the autumn term, or else at --from. The data do not come with planted:
docs/real-data.md says where they are.`,
		Example: `  planted figure reality-mining --data weekly.csv --truth affiliation.csv --plot pairs.png --plot-nodes nodes.png`,
		Args:    noArguments,
	}
	var (
		graph graphFlags
		e     reality.Experiment
	)
	flags := cmd.Flags()
	flags.SortFlags = false
	data := flags.String("data", "", "the weekly contacts, as a `FILE` that cluster reads")
	graph.add(cmd)
	flags.IntVar(&e.Trials, "trials", 25, "training sets at each point (100 with --full)")
	full := flags.Bool("full", false, "run 100 trials at each point")
	flags.Uint64Var(&e.Fit.Seed, "seed", 1, "the first trial's seed")
	plots := []*plotFlag{addPlotFlag(cmd), {}}
	flags.Lookup("plot").Usage = "write the chart for training pairs as a slide: a .png, .svg or .pdf file"
	flags.Var(plots[1], "plot-nodes", "the same for training subjects")
	threads, asJSON := addThreadsFlag(cmd), addJSONFlag(cmd)
	addThemeFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if *full && !flags.Changed("trials") {
			e.Trials = 100
		}
		switch {
		case *data == "" || graph.truth == "" && graph.attribute == "":
			return badInput(errors.New("reality-mining needs --data and --truth, which do not come with planted: docs/real-data.md says where they are"))
		case e.Trials < 1 || e.Trials > 10_000:
			return badInput(fmt.Errorf("--trials %d: must be from 1 to 10000", e.Trials))
		}
		if err := checkOutputs(cmd, graph.inputs(*data), plots[0].path, plots[1].path); err != nil {
			return err
		}
		u, err := graph.load(cmd, *data)
		if err != nil {
			return err
		}
		u.say(cmd.ErrOrStderr(), fit.Independent)
		e.Fit.Threads = *threads
		result, err := runReality(cmd, e, u, graph.read.From == "")
		if err != nil {
			return err
		}
		for k, plot := range plots {
			if err := plot.write(cmd, result.Chart(reality.Schemes[k])); err != nil {
				return err
			}
		}
		if *asJSON {
			return report.WriteJSON(cmd.OutOrStdout(), report.Reality{Format: report.Format, Name: cmd.Name(), Result: result})
		}
		page := newPage(cmd)
		page.Reality(result)
		return page.Flush()
	}
	return cmd
}

func runReality(cmd *cobra.Command, e reality.Experiment, u userGraph, fromTerm bool) (*reality.Result, error) {
	e.Network, e.Groups, e.Fit.Truth, e.Fit.Clusters = u.file.Network, u.truth.Names, u.truth.Groups, len(u.truth.Names)
	spare := e.Network.T() - reality.Periods[0]
	if spare < 0 {
		return nil, badInput(fmt.Errorf("the experiment needs %d weekly snapshots, and the data have %d", reality.Periods[0], e.Network.T()))
	}
	if fromTerm {
		e.First = max(0, slices.IndexFunc(e.Network.Snapshots[:spare+1], func(s sample.Snapshot) bool { return s.First == reality.TermStart }))
	}
	bar := newProgressBar(cmd)
	defer bar.clear()
	e.Progress = func(fraction float64) { bar.update(fraction, "training and solving") }
	result, err := e.Run(cmd.Context())
	return result, fitError(err)
}
