package main

import "github.com/spf13/cobra"

// commands lists the subcommands, in the order in which help shows them.
var commands = []func() *cobra.Command{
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
}
