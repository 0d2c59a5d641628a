package main

import "github.com/spf13/cobra"

// commands lists the subcommands, in the order in which help shows them.
func commands() []func() *cobra.Command {
	return []func() *cobra.Command{
		newCheckCommand,
		newRunCommand,
		newCompareCommand,
		newSampleCommand,
		newSolveCommand,
		newSweepCommand,
		newNeedCommand,
		newMergeCommand,
		newFigureCommand,
		newClusterCommand,
		newOpenCommand,
		newLessonCommand,
		newServeCommand,
	}
}
