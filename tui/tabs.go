package tui

import (
	"github.com/planted-explorer/planted/model"
	"github.com/planted-explorer/planted/tui/internal/compare"
	"github.com/planted-explorer/planted/tui/internal/explore"
	"github.com/planted-explorer/planted/tui/internal/lesson"
	"github.com/planted-explorer/planted/tui/internal/sweep"
	"github.com/planted-explorer/planted/tui/internal/theory"
	"github.com/planted-explorer/planted/tui/internal/widget"
)

// tab is a screen and its name in the header.
type tab struct {
	name   string
	screen widget.Screen
}

// explorerTabs lists the screens.
func explorerTabs(env *widget.Env, setting model.Setting) []tab {
	return []tab{
		{"Explore", explore.New(env, setting)},
		{"Sweep", sweep.New(env)},
		{"Theory", theory.New(env)},
		{"Lessons", lesson.New(env)},
		{"Compare", compare.New(env)},
	}
}
