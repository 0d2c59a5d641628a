package tui

import (
	"context"

	"github.com/planted-explorer/planted/tui/classroom"
	"github.com/planted-explorer/planted/tui/internal/teacher"
	"github.com/planted-explorer/planted/tui/internal/widget"
)

// Teach shows a class until the teacher quits: who is where, the answers, and the log.
// It tells students to type join, and to expect the fingerprint. It ends as Run does.
func Teach(ctx context.Context, class *classroom.Class, join, fingerprint string, options Options) error {
	_, err := run(ctx, options, func(env *widget.Env) ([]tab, int) {
		desk := teacher.NewDesk(env, class, join, fingerprint)
		return []tab{{"Class", desk.Roster()}, {"Answers", desk.Answers()}, {"Log", desk.Log()}}, 0
	})
	return err
}
