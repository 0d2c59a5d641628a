package open

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/planted-explorer/planted/sample"
	"github.com/planted-explorer/planted/sample/fit"
	"github.com/planted-explorer/planted/tui/draw"
	"github.com/planted-explorer/planted/tui/fitview"
	"github.com/planted-explorer/planted/tui/internal/widget"
)

// control picks one of several values, numbered from 0.
type control struct {
	name      string
	about     string
	at, count int
	cycles    bool // it is a list of words, not a slider
	text      func(at int) string
	set       func(c *choice, at int)
	find      func(text string) (int, error) // nil if only a value's own text will do
}

// mostClusters is where the slider ends, unless more are typed.
const mostClusters = 30

func (s *Screen) controls() []control {
	g, c := s.graph.File.Network, s.choice
	meanings := []fit.Unlisted{fit.Absent, fit.Unobserved}
	controls := []control{{
		name: "fit", about: "Weighs " + fitview.About(c.kind) + ".",
		at: slices.Index(s.kinds, c.kind), count: len(s.kinds), cycles: true,
		text: func(at int) string { return string(s.kinds[at]) },
		set:  func(c *choice, at int) { c.kind = s.kinds[at] },
	}, {
		name: "clusters", about: "How many to round the solution to. On auto the program decides.",
		at: c.clusters, count: 1 + max(c.clusters, min(g.Nodes(), mostClusters)),
		text: func(at int) string { return cmp.Or(strings.TrimLeft(strconv.Itoa(at), "0"), "auto") },
		set:  func(c *choice, at int) { c.clusters = at },
		find: func(text string) (int, error) {
			if count, err := strconv.Atoi(strings.Replace(text, "auto", "0", 1)); err == nil && count >= 0 && count <= g.Nodes() {
				return count, nil
			}
			return 0, fmt.Errorf("must be auto, or from 1 to %d", g.Nodes())
		},
	}, {
		name: "unlisted", about: "Whether a pair that the file leaves out has no link, or was not seen.",
		at: slices.Index(meanings, cmp.Or(c.unlisted, c.kind.Unlisted(g))), count: len(meanings), cycles: true,
		text: func(at int) string { return string(meanings[at]) },
		set:  func(c *choice, at int) { c.unlisted = meanings[at] },
	}}
	if g.T() == 1 {
		return controls
	}
	return append(controls, control{
		name: "from", about: "The first snapshot to use.", at: c.first, count: g.T(),
		text: func(at int) string { return g.Snapshots[at].First },
		set:  func(c *choice, at int) { c.first, c.last = at, max(at, c.last) },
		find: func(text string) (int, error) { return findSnapshot(g.Snapshots, text, false) },
	}, control{
		name: "to", about: "The last snapshot to use.", at: c.last, count: g.T(),
		text: func(at int) string { return g.Snapshots[at].Last },
		set:  func(c *choice, at int) { c.first, c.last = min(at, c.first), at },
		find: func(text string) (int, error) { return findSnapshot(g.Snapshots, text, true) },
	})
}

// findSnapshot returns the first snapshot that ends at or after a time, or the
// last that starts at or before it. Dates are in a form that sorts as text.
func findSnapshot(snapshots []sample.Snapshot, text string, last bool) (int, error) {
	_, dated := strconv.ParseFloat(snapshots[0].First, 64)
	number, err := strconv.ParseFloat(text, 64)
	if text = strings.Replace(text, " ", "T", 1); dated == nil && err != nil || strings.IndexAny(text, "-0123456789") != 0 {
		return 0, fmt.Errorf("must be a time like %s", snapshots[0].First)
	}
	compare := func(time string) int {
		if value, err := strconv.ParseFloat(time, 64); err == nil {
			return cmp.Compare(value, number)
		}
		return strings.Compare(time[:min(len(time), len(text))], text)
	}
	at := slices.IndexFunc(snapshots, func(s sample.Snapshot) bool {
		return last && compare(s.First) > 0 || !last && compare(s.Last) >= 0
	})
	if at < 0 {
		return len(snapshots) - 1, nil
	}
	if last {
		at--
	}
	return max(at, 0), nil
}

func (s *Screen) controlKeys() widget.Keys {
	adjust := func(steps int) func() {
		return func() {
			c := s.controls()[s.focus]
			if c.cycles {
				s.move(c, (c.at+cmp.Compare(steps, 0)+c.count)%c.count)
			} else if steps == 1 || steps == -1 {
				s.move(c, min(max(c.at+steps, 0), c.count-1))
			} else {
				s.move(c, min(max(c.at+steps*max(1, c.count/50), 0), c.count-1))
			}
		}
	}
	return widget.Keys{
		{On: "up k", Label: "↑↓", Brief: "choose", Help: "choose a control", Do: func() { s.moveFocus(-1) }},
		{On: "down j", Do: func() { s.moveFocus(1) }},
		{On: "left h", Label: "←→", Brief: "adjust", Help: "adjust it; with shift, in big steps", Do: adjust(-1)},
		{On: "right l", Do: adjust(1)}, {On: "shift+left H", Do: adjust(-5)}, {On: "shift+right L", Do: adjust(5)},
		{On: "enter", Label: "enter", Help: "type its value", Do: s.typeValue},
	}
}

func (s *Screen) moveFocus(by int) {
	count := len(s.controls())
	s.focus = (s.focus + by + count) % count
}

func (s *Screen) move(c control, to int) {
	next := s.choice
	c.set(&next, to)
	s.choose(next)
}

func (s *Screen) typeValue() {
	c := s.controls()[s.focus]
	if c.find == nil {
		c.find = c.findText
	}
	s.field.Open(c.name, c.text(c.at), func(text string) error {
		at, err := c.find(strings.TrimSpace(text))
		if err == nil {
			s.move(c, at)
		}
		return err
	})
}

func (c control) findText(text string) (int, error) {
	var all []string
	for at := range c.count {
		if all = append(all, c.text(at)); all[at] == text {
			return at, nil
		}
	}
	return 0, errors.New("must be one of " + strings.Join(all, ", "))
}

// nameWidth holds the pointer and a control's name.
const nameWidth = 11

// drawControl fills one row. A slider's value takes valueWidth cells.
func (s *Screen) drawControl(row draw.Canvas, index int, c control, valueWidth int) {
	focused := index == s.focus
	pointer, style := widget.Pointer(focused)
	row.Print(0, 0, pointer, style.Text(c.name))
	s.zones.Click(row, func(int, int) { s.focus = index })
	_, rest := row.SplitX(nameWidth)
	value, track := draw.Bold.Text(c.text(c.at)), draw.Muted
	if focused {
		track = draw.Accent
	}
	if c.cycles {
		rest, _ = rest.SplitX(-1)
		rest.Print(0, 0, track.Text("‹"))
		rest.PrintCentre(0, value)
		rest.PrintRight(0, track.Text("›"))
		s.zones.Click(rest, func(x, _ int) {
			step := 1
			if s.focus = index; x < 2 {
				step = c.count - 1
			}
			s.move(c, (c.at+step)%c.count)
		})
		return
	}
	rest, _ = rest.SplitX(-1)
	if rest.PrintRight(0, value); rest.Width() < valueWidth+5 {
		return
	}
	slider, _ := rest.SplitX(-valueWidth - 1)
	widget.Slider(slider, float64(c.at)/float64(c.count-1), track)
	s.zones.Drag(slider, func(x, _ int) {
		s.focus = index
		s.move(c, int(math.Round(float64(x*(c.count-1))/float64(slider.Width()-1))))
	})
}

// valueWidth is that of the widest value beside a slider, give or take.
func valueWidth(controls []control) int {
	width := len("auto")
	for _, c := range controls {
		if !c.cycles {
			width = max(width, len(c.text(0)), len(c.text(c.at)), len(c.text(c.count-1)), len(fmt.Sprint("T=", c.count)))
		}
	}
	return width
}

// controlsHeight is the number of rows that drawControls needs, before its note.
func (s *Screen) controlsHeight() int {
	if len(s.activity) > 1 {
		return len(s.controls()) + 1
	}
	return len(s.controls())
}

func (s *Screen) drawControls(c draw.Canvas) {
	controls := s.controls()
	width := valueWidth(controls)
	for y, control := range controls {
		s.drawControl(c.Sub(0, y, c.Width(), 1), y, control, width)
	}
	if len(s.activity) > 1 {
		row := c.Sub(0, len(controls), c.Width()-1, 1)
		row.Print(1, 0, draw.Muted.Text("activity"))
		row.PrintRight(0, draw.Muted.Textf("T=%d", s.choice.last-s.choice.first+1))
		if _, bars := row.SplitX(nameWidth); bars.Width() >= width+5 {
			bars, _ = bars.SplitX(-width - 1) // as wide as the sliders above it
			s.drawActivity(bars)
		} else {
			s.drawActivity(bars.Sub(0, 0, bars.Width()-len("T=10000"), 1))
		}
	}
	widget.Pad(c).Paragraph(s.controlsHeight()+1, draw.Muted.Text(controls[s.focus].about))
}

// drawActivity shows how many pairs are linked over time, and which snapshots are in use.
func (s *Screen) drawActivity(c draw.Canvas) {
	bars, count, most := []rune("▁▂▃▄▅▆▇█"), len(s.activity), max(1, slices.Max(s.activity))
	for x := range c.Width() {
		from := x * count / c.Width()
		to := max(from+1, (x+1)*count/c.Width())
		bar, style := bars[slices.Max(s.activity[from:to])*(len(bars)-1)/most], draw.Accent
		if to <= s.choice.first || from > s.choice.last {
			if style = draw.Faint; c.Theme().Depth == draw.NoColor {
				bar = ' '
			}
		}
		c.Print(x, 0, style.Text(string(bar)))
	}
}
