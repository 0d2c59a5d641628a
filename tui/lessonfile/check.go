package lessonfile

import (
	"context"
	"fmt"

	"github.com/planted-explorer/planted/model"
	"github.com/planted-explorer/planted/sample/trial"
)

// claim is a test that the lesson expects to come out one way at one setting.
type claim struct {
	line    int
	text    string
	test    *Predicate
	setting model.Setting
	want    bool
}

// Finding says whether one claim of a lesson is true.
type Finding struct {
	Line  int
	Claim string
	True  bool
	Found string // what was measured
}

// Check tests every claim of the lesson against the solver. Besides each
// "check:", a goal must be unmet at the start of its step and met at its solution.
func (l *Lesson) Check(ctx context.Context, threads int, progress func(done, total int)) ([]Finding, error) {
	var claims []claim
	for _, step := range l.Steps {
		claims = append(claims, step.claims...)
	}
	findings := make([]Finding, len(claims))
	for i, c := range claims {
		var err error
		results := map[uint64]*trial.Result{} // by seed, for the clauses of one claim to share
		met, found := c.test.evaluate(evidence{c.setting, func(s model.Setting) *trial.Result {
			if results[s.Seed] == nil && err == nil {
				results[s.Seed], err = trial.Run(ctx, s, trial.Options{Threads: threads})
			}
			return results[s.Seed]
		}})
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", c.line, err)
		}
		findings[i] = Finding{c.line, c.text, met == c.want, found}
		progress(i+1, len(claims))
	}
	return findings, nil
}
