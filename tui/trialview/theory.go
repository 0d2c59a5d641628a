// Package trialview holds what the commands and the screens both show of a
// planted setting: its limits and conditions, and the pictures of a trial.
package trialview

import (
	"github.com/planted-explorer/planted/model/theory"
	"github.com/planted-explorer/planted/model/words"
	"github.com/planted-explorer/planted/tui/draw"
)

// passed marks whether a ratio is past its threshold. One that is not is no failure, so it is not marked as one.
func passed(is bool) draw.Span {
	if is {
		return draw.Good.Text("✓")
	}
	return draw.Muted.Text("○")
}

// Limit draws a limit in a line of some width. If it is to be explained, its
// meaning follows, on a second line where the first has no room.
func Limit(l theory.Limit, width int, explained bool) []draw.Line {
	const numberEnd, standingEnd = 18, 30
	line := draw.Line{passed(l.Passed), draw.Plain.Textf(" %-11s", l.Name), draw.Bold.Textf("%5s", words.Column(l.Ratio, 2))}
	if width < standingEnd {
		line[2] = draw.Bold.Textf("%*s", width-numberEnd+5, words.Column(l.Ratio, 2))
	} else {
		line = append(line, draw.Muted.Textf("%*s", standingEnd-numberEnd, l.Standing))
	}
	switch {
	case !explained:
		return []draw.Line{line}
	case standingEnd+2+len(l.Meaning) <= width:
		return []draw.Line{append(line, draw.Muted.Text("  "+l.Meaning))}
	}
	return []draw.Line{line, {draw.Muted.Text("  " + l.Meaning)}}
}

// Condition returns the glyph of a theorem, and a phrase for where it stands.
func Condition(c theory.Condition) (mark draw.Span, status string) {
	critical := words.Number(c.CriticalC, 3)
	switch {
	case !c.Applies:
		return draw.Muted.Text("·"), "does not apply"
	case c.Converse && c.Holds: // its constant is unknown too, so it cannot forbid
		return draw.Warn.Text("!"), "against recovery, if c′ ≥ " + critical
	case c.Converse:
		return passed(false), "says nothing unless c′ ≥ " + critical
	case c.CriticalC == 0:
		return passed(false), "holds for no c"
	}
	return passed(c.Holds), "holds for c up to " + critical
}
