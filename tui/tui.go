// Package tui runs planted's interactive screens in a terminal.
//
// It imports Bubble Tea, which asks the terminal for its background as the
// program starts, and waits five seconds for one that does not answer.
package tui

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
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
	AskBackground bool   // let the terminal's answer, if it gives one, set Theme.Light
	NoMouse       bool   // leave the mouse to the terminal, for selecting text
	Threads       int    // for solves; 0 means every core
	StateDir      string // where progress in the lessons is kept; if empty, it is not
}

// Run shows the explorer until the user quits, and returns the command line that
// recreates the last screen. Ctrl+C, SIGINT, SIGTERM, SIGHUP, SIGQUIT, the loss
// of the terminal and the end of ctx all give context.Canceled, though an ignored
// signal stays ignored. However it ends, the terminal is left as it was found.
func Run(ctx context.Context, setting model.Setting, options Options) (command string, err error) {
	return run(ctx, options, func(env *widget.Env) ([]tab, int) { return explorerTabs(env, setting), 0 })
}

// run shows the tabs that build returns, with the one at its index in front. One must be the explorer.
func run(ctx context.Context, options Options, build func(*widget.Env) ([]tab, int)) (string, error) {
	endings := []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT}
	if endings = slices.DeleteFunc(endings, signal.Ignored); len(endings) > 0 { // none would mean all
		var release context.CancelFunc
		ctx, release = signal.NotifyContext(ctx, endings...)
		defer release()
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	in := os.Stdin
	if !term.IsTerminal(int(in.Fd())) { // a graph may have come through it
		var err error
		if in, err = terminal.OpenKeyboard(); err != nil {
			return "", fmt.Errorf("no terminal to read keys from: %w", err)
		}
		// On Windows, Close waits for a read that only the next key can end.
		defer func() { go func() { _ = in.Close() }() }()
	}
	env := widget.NewEnv(ctx, options.Threads)
	env.StateDir = options.StateDir
	tty := terminal.New(terminal.Config{
		In: in, Out: os.Stdout, Theme: options.Theme, AskBackground: options.AskBackground, Mouse: !options.NoMouse,
		Changed: func(size tea.WindowSizeMsg) { env.Send(size) },
		Paused:  func(why terminal.Pause) { env.Send(why) },
		Lost:    stop,
	})
	if err := tty.Enter(ctx); err != nil {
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
