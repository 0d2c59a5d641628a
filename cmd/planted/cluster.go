package main

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/planted-explorer/planted/cmd/planted/internal/report"
	"github.com/planted-explorer/planted/sample/fit"
	"github.com/planted-explorer/planted/sample/graphfile"
	"github.com/planted-explorer/planted/tui/fitview"
)

const aboutFiles = `FILE is an edge list, a timed contact list, an adjacency matrix, Matrix Market,
GML, GraphML or Pajek, plain or gzipped, or - for standard input. The truth is
used only for the score and for --train and --train-nodes.`

func newClusterCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "cluster FILE",
		Short: "Cluster your own graph, and say how far to trust the result",
		Long:  "Cluster your own graph, and say how far to trust the result.\n\n" + aboutFiles,
		Example: `  planted sample -n 60 --out graph.csv --truth-out truth.csv
  planted cluster graph.csv
  planted cluster graph.csv --clusters 3 --truth truth.csv --out clusters.csv
  planted cluster graph.csv --truth truth.csv --train 50 --json`,
		Args: oneGraphFile,
	}
	flags := addClusterFlags(cmd)
	addThemeFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		u, err := flags.load(cmd, args[0])
		if err != nil {
			return err
		}
		return flags.print(cmd, u)
	}
	return cmd
}

func oneGraphFile(cmd *cobra.Command, args []string) error {
	if len(args) != 1 {
		return fmt.Errorf("%s takes one file, the graph, or - for standard input", cmd.Name())
	}
	return nil
}

// clusterFlags are those that cluster and open share.
type clusterFlags struct {
	graph   graphFlags
	fit     fit.Options
	out     string
	dryRun  bool
	threads *int
	asJSON  *bool
}

func addClusterFlags(cmd *cobra.Command) *clusterFlags {
	f, flags := new(clusterFlags), cmd.Flags()
	flags.SortFlags = false
	flags.IntVarP(&f.fit.Clusters, "clusters", "r", 0, "the number of clusters (default: the program decides)")
	flags.StringVar((*string)(&f.fit.Kind), "fit", "", "the `NAME` of the fit: degree, union, independent, markov, labels, gaussian or weights (default: to suit the file)")
	flags.StringVar((*string)(&f.fit.Unlisted), "unlisted", "", "what a pair that the file leaves out is, `absent|unobserved` (default: to suit the fit)")
	f.graph.add(cmd)
	flags.IntVar(&f.fit.Train, "train", 0, "estimate the laws from `N` random pairs of the truth")
	flags.IntVar(&f.fit.TrainNodes, "train-nodes", 0, "estimate them from the pairs of `N` random nodes, which are then left out")
	flags.Uint64Var(&f.fit.Seed, "seed", 1, "which pairs or nodes those are")
	flags.Float64Var(&f.fit.Tol, "tol", 0, "the relative gap at which the last solve stops (default 0.001, or 0.3 past 1,500 nodes)")
	flags.StringVar(&f.out, "out", "", "write node,cluster as CSV to `FILE`, or with - in place of the report")
	flags.BoolVar(&f.dryRun, "dry-run", false, "read the file and say what it holds, with no solve")
	f.threads, f.asJSON = addThreadsFlag(cmd), addJSONFlag(cmd)
	var kinds []string
	for _, kind := range fit.Kinds() {
		kinds = append(kinds, string(kind))
	}
	complete(cmd, "fit", kinds...)
	complete(cmd, "unlisted", string(fit.Absent), string(fit.Unobserved))
	return f
}

// load checks the flags, reads the files, and completes the fit's options.
func (f *clusterFlags) load(cmd *cobra.Command, path string) (u userGraph, err error) {
	for name, value := range map[string]int{"clusters": f.fit.Clusters, "train": f.fit.Train, "train-nodes": f.fit.TrainNodes} {
		if cmd.Flags().Changed(name) && value < 1 {
			return u, badInput(fmt.Errorf("--%s %d: must be 1 or more", name, value))
		}
	}
	switch {
	case f.out != "" && f.dryRun:
		return u, badInput(errors.New("--dry-run finds no clusters for --out to write"))
	case f.out == "-" && *f.asJSON:
		return u, badInput(errors.New("--out - and --json both need standard output: give --out a file"))
	}
	if err := checkOutputs(cmd, f.graph.inputs(path), f.out); err != nil {
		return u, err
	}
	f.graph.read.PreferWeight = f.fit.Kind != "" && f.fit.Kind != fit.Labels
	if u, err = f.graph.load(cmd, path); err != nil {
		return u, err
	}
	f.fit.Truth, _ = u.groups()
	f.fit.Threads = *f.threads
	resolved, err := f.fit.Resolve(u.file.Network)
	notes := cmd.ErrOrStderr()
	if f.dryRun && !*f.asJSON {
		notes = cmd.OutOrStdout()
	}
	if err == nil {
		u.say(notes, resolved.Kind)
	}
	return u, badInput(err)
}

// print clusters the graph, and writes the report and the clusters.
func (f *clusterFlags) print(cmd *cobra.Command, u userGraph) error {
	var view *fitview.View
	if !f.dryRun {
		bar, options := newProgressBar(cmd), f.fit
		options.Progress = func(p fit.Progress) { bar.update(p.Fraction, fmt.Sprint("solving, round ", p.Round)) }
		result, err := fit.Cluster(cmd.Context(), u.file.Network, options)
		bar.clear()
		if err != nil {
			return fitError(err)
		}
		groups, names := u.groups()
		view = fitview.New(result, groups, names)
	}
	if f.out != "" {
		write := func(w io.Writer) error { return graphfile.WriteClusters(w, view.Names(), view.Clusters) }
		if f.out == "-" {
			return write(cmd.OutOrStdout())
		}
		if err := writeFile(cmd, f.out, write); err != nil {
			return err
		}
	}
	switch {
	case *f.asJSON:
		return report.WriteJSON(cmd.OutOrStdout(), report.NewClustered(u.file, u.truth, view))
	case f.dryRun:
		return nil
	}
	page := newPage(cmd)
	if err := page.Clustered(cmd.Context(), view); err != nil {
		return err
	}
	return page.Flush()
}

// fitError marks an error of fit.Cluster as bad input if it is.
func fitError(err error) error {
	if errors.Is(err, fit.ErrUnsuitable) {
		return badInput(err)
	}
	return err
}
