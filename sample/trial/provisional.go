package trial

import (
	"context"
	"sync"

	"github.com/planted-explorer/planted/model"
	"github.com/planted-explorer/planted/solver"
)

// plainlyLost is how many nodes must gain by leaving their cluster before a graph counts as
// hopeless. One already keeps the truth from being the optimum, but Y may yet round to it.
const plainlyLost = 3

// provisionally returns a solver.Task.Draft that judges each draft of a hopeless graph, and passes it on.
func (t *Trial) provisionally(ctx context.Context, m model.Method, pass func(*Result)) func(*solver.Answer) {
	truth := t.Graph.Truth()
	weighed := sync.OnceValue(func() rivals { return (&Result{Trial: t, Method: m}).weighRivals(ctx, truth) })
	return func(a *solver.Answer) {
		small := weighed()
		if small.leaving < plainlyLost || ctx.Err() != nil {
			return
		}
		r := &Result{Trial: t, Method: m, Answer: a, Provisional: true, flaw: loneNode}
		if small.move {
			r.flaw = strayNode
		}
		r.measure(truth)
		r.Misplaced = r.Wrong
		pass(r)
	}
}
