// Package tui runs planted's interactive screens in a terminal.
package tui

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	tea "github.com/charmbracelet/bubbletea"
	"golang.org/x/term"

	"github.com/planted-explorer/planted/model"
	"github.com/planted-explorer/planted/tui/draw"
	"github.com/planted-explorer/planted/tui/internal/terminal"
	"github.com/planted-explorer/planted/tui/internal/widget"
)

// Options says how to use the terminal on standard output.
type Options struct {
	Theme         draw.Theme
	AskBackground bool // let the terminal's answer, if it gives one, set Theme.Light
	NoMouse       bool // leave the mouse to the terminal, for selecting text
	Threads       int  // for solves; 0 means every core
}

// Run shows the explorer until the user quits, and returns the command line that
// recreates the last screen. Ctrl+C, SIGINT, SIGTERM, SIGHUP, the loss of the
// terminal and the end of ctx all give context.Canceled. However it ends, the
// terminal is left as it was found.
func Run(ctx context.Context, setting model.Setting, options Options) (command string, err error) {
	return run(ctx, options, func(env *widget.Env) ([]tab, int) { return explorerTabs(env, setting), 0 })
}

// run shows the tabs that build returns, with the one at its index in front. One must be the explorer.
func run(ctx context.Context, options Options, build func(*widget.Env) ([]tab, int)) (string, error) {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	in := os.Stdin
	if !term.IsTerminal(int(in.Fd())) { // a graph may have come through it
		var err error
		if in, err = os.Open(terminal.Keyboard); err != nil {
			return "", fmt.Errorf("no terminal to read keys from: %w", err)
		}
		defer func() { _ = in.Close() }()
	}
	env := widget.NewEnv(ctx, options.Threads)
	tty := terminal.New(terminal.Config{
		In: in, Out: os.Stdout, Theme: options.Theme, AskBackground: options.AskBackground, Mouse: !options.NoMouse,
		Changed: func(size tea.WindowSizeMsg) { env.Send(size) }, Lost: stop,
	})
	if err := tty.Enter(); err != nil {
		return "", err
	}
	defer tty.Leave()
	tabs, front := build(env)
	s := newShell(ctx, env, tty, tabs, front)
	program := []tea.ProgramOption{tea.WithInput(tty.Input()), tea.WithoutRenderer(), tea.WithoutSignalHandler(), tea.WithoutCatchPanics()}
	if !options.NoMouse {
		program = append(program, tea.WithMouseCellMotion())
	}
	if _, err := tea.NewProgram(s, program...).Run(); err != nil {
		return s.command(), errors.Join(ctx.Err(), err)
	}
	return s.command(), s.err
}
