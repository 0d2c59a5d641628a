package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/planted-explorer/planted/model"
	"github.com/planted-explorer/planted/sample"
	"github.com/planted-explorer/planted/sample/memory"
	"github.com/planted-explorer/planted/sample/trial"
	"github.com/planted-explorer/planted/tui"
)

func runExplorer(cmd *cobra.Command, setting model.Setting) error {
	if err := trial.Admit(cmd.Context(), setting); err != nil {
		return err
	}
	_, bytes := trial.Cost(setting)
	if err := memory.Check(bytes); err != nil {
		return err
	}
	return runScreen(cmd, func(ctx context.Context, options tui.Options) (string, error) { return tui.Run(ctx, setting, options) })
}

// runScreen runs an interactive screen, and then prints the command that recreates it.
func runScreen(cmd *cobra.Command, run func(context.Context, tui.Options) (string, error)) error {
	if !onTerminal(cmd) {
		return badInput(errors.New("this screen needs a terminal on standard output (over SSH, use ssh -t)"))
	}
	ctx, options := cmd.Context(), screenOptions(cmd)
	if v := visitorOf(cmd); v != nil {
		ctx, options.Session = v.budget.Join(ctx), v.Session()
		options.Session.Lessons = v.lessons
	} else {
		// With a processor to spare, a key does not wait for Go's 10 ms time slice while every core is solving.
		cores := runtime.GOMAXPROCS(runtime.GOMAXPROCS(0) + 1)
		threads, _ := strconv.Atoi(flagValue(cmd, "threads"))
		options.Threads = min(cmp.Or(threads, cores), cores)
		screenOpened.Store(true)
	}
	command, err := run(ctx, options)
	if command != "" {
		fmt.Fprintln(cmd.OutOrStdout(), sample.Printable(command))
	}
	return err
}

func screenOptions(cmd *cobra.Command) tui.Options {
	return tui.Options{
		Theme: stdoutTheme(cmd), AskBackground: flagValue(cmd, "theme") == auto, NoMouse: flagValue(cmd, "no-mouse") == "true",
		StateDir: stateDir(),
	}
}
