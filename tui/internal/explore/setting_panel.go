package explore

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/planted-explorer/planted/model"
	"github.com/planted-explorer/planted/model/words"
	"github.com/planted-explorer/planted/tui/draw"
	"github.com/planted-explorer/planted/tui/internal/widget"
)

// row draws one line of a panel.
type row func(c draw.Canvas)

func blankRow(draw.Canvas) {}

// settingRows returns the rows of the controls, with some of the gaps between their groups, and the row that has the focus.
func (s *Screen) settingRows(gaps int) (rows []row, focus int) {
	setting, list := s.Setting(), controls(s.Setting())
	for i := 0; i < len(list); i++ {
		c := list[i]
		if slices.Contains([]string{"weights", "nodes", "clusters", list[1].name}[:min(max(gaps, 0), 4)], c.name) {
			rows = append(rows, blankRow)
		}
		if setting.Model != model.Labels || c.law() == c.name {
			if c.name == s.scene.Focus {
				focus = len(rows)
			}
			rows = append(rows, func(line draw.Canvas) { s.drawControl(line, c) })
			continue
		}
		// A pair of laws over labels is two bar charts, side by side.
		count := len(setting.Mu)
		inside, across := list[i:i+count], list[i+count:i+2*count]
		rows = append(rows, func(line draw.Canvas) { drawLawHeads(line, inside[0], across[0]) })
		for label := range count {
			if s.scene.Focus == inside[label].name || s.scene.Focus == across[label].name {
				focus = len(rows)
			}
			rows = append(rows, func(line draw.Canvas) { s.drawLabel(line, label+1, inside[label], across[label]) })
		}
		i += 2*count - 1
	}
	return rows, focus
}

func (s *Screen) drawSetting(c draw.Canvas) {
	inside := widget.Panel(c, "Setting")
	rows, _ := s.settingRows(0)
	rows, focus := s.settingRows(inside.Height() - len(rows))
	first := widget.Scroll(focus, len(rows), inside.Height())
	for y := range min(len(rows), inside.Height()) {
		rows[first+y](inside.Sub(0, y, inside.Width()-1, 1))
	}
	widget.More(inside, first, len(rows))
	_, spare := widget.Pad(inside).SplitY(len(rows))
	if table := s.weightTable(); len(table) > 0 && len(table) < spare.Height() && spare.Width() >= 24 {
		var below draw.Canvas
		spare, below = spare.SplitY(-len(table) - 1)
		drawTable(underRule(below), table)
	}
	about := draw.Muted.Text(s.focused().explain(s.Setting()))
	if lines := len(c.Theme().Wrap(spare.Width(), about)); lines < spare.Height() && s.free(s.scene.Focus) {
		underRule(spare).Paragraph(0, about)
	}
}

// underRule draws a line along the top of c and returns the rest.
func underRule(c draw.Canvas) draw.Canvas {
	rule, rest := c.SplitY(1)
	rule.Fill(draw.Faint.Text("─"))
	return rest
}

// styles returns the pointer before a control, the style of its name, and that of its track.
func (s *Screen) styles(c control) (pointer draw.Span, name, track draw.Style) {
	pointer, name = widget.Pointer(c.name == s.scene.Focus && s.free(c.name))
	switch {
	case !s.free(c.name):
		return pointer, draw.Muted, draw.Faint
	case name == draw.Plain:
		return pointer, name, draw.Muted
	}
	return pointer, name, draw.Accent
}

// choose makes a click on an area focus the control, and then do something with the column clicked.
func (s *Screen) choose(register func(draw.Canvas, func(x, y int)), area draw.Canvas, c control, then func(x int)) {
	if s.free(c.name) {
		register(area, func(x, _ int) {
			if s.focus(c); s.focused().name == c.name { // a key may have changed the model during a drag
				then(x)
			}
		})
	}
}

func (s *Screen) drawControl(line draw.Canvas, c control) {
	s.choose(s.zones.Click, line, c, func(int) {})
	if c.slides(s.Setting()) {
		s.drawSlider(line, c)
		return
	}
	pointer, style, _ := s.styles(c)
	name, value := s.words(c)
	line.Print(0, 0, pointer, style.Text(name))
	arrows := draw.Faint
	if style&draw.Bold != 0 {
		arrows = draw.Accent
	}
	spans := draw.Line{arrows.Text("‹ "), style.Text(value), arrows.Text(" ›")}
	if room := line.Width() - len(name) - 2; line.Theme().Width(spans...) > room || !s.free(c.name) {
		if line.Theme().Width(spans[1]) > room {
			spans[1].Text = strings.Replace(value, " clusters", "", 1)
		}
		x := max(line.Width()-room, line.Width()-line.Theme().Width(spans[1]))
		line.PrintFit(x, 0, spans[1])
		s.choose(s.zones.Click, line.Sub(x, 0, room, 1), c, func(int) { s.edit(c) })
		return
	}
	x := line.PrintRight(0, spans...)
	s.choose(s.zones.Click, line.Sub(x, 0, line.Width()-x, 1), c, func(int) { s.edit(c) })
	s.choose(s.zones.Click, line.Sub(x, 0, 2, 1), c, func(int) { s.step(c, -1) })
	s.choose(s.zones.Click, line.Sub(line.Width()-2, 0, 2, 1), c, func(int) { s.step(c, 1) })
}

// words returns the name and the value of a control that has no track.
func (s *Screen) words(c control) (name, value string) {
	setting := s.Setting()
	switch c.name {
	case holdControl:
		if s.holdSize {
			return "n keeps", fmt.Sprint("K = ", setting.K())
		}
		return "n keeps", fmt.Sprint("r = ", setting.R())
	case labelsControl:
		return "labels", fmt.Sprint(len(setting.Mu))
	case "clusters":
		return "r", setting.PartitionWords()
	}
	return c.name, c.param.Get(setting)
}

// symbol is the control's name as the paper writes it, with p₀ and p₁ of a Markov chain as μ₀ and μ₁.
func (c control) symbol(setting model.Setting) string {
	if setting.Model == model.Markov {
		return strings.NewReplacer("(1)", "₀", "(2)", "₁").Replace(c.param.Symbol)
	}
	return c.param.Symbol
}

func (s *Screen) drawSlider(line draw.Canvas, c control) {
	setting, theme := s.Setting(), line.Theme()
	pointer, style, trackStyle := s.styles(c)
	// All the tracks start in one column, after the longest symbol of this setting.
	longest := paramControl("mu", "")
	if setting.Weights == model.Assumed {
		longest = paramControl("assume-mu", "")
	}
	start := 2 + theme.Width(style.Text(longest.param.Symbol))
	if setting.Model == model.Markov {
		start++
	}
	start = max(start, line.Print(0, 0, pointer, style.Text(c.symbol(setting)))+1)
	if line.Width() >= 27 {
		line.Print(start, 0, draw.Muted.Text(c.hint))
		start += len("inside ")
	}
	value := c.param.Value(setting)
	end := line.PrintRight(0, style.Textf(" %4s", c.value(value)))
	s.choose(s.zones.Click, line.Sub(end, 0, line.Width()-end, 1), c, func(int) { s.edit(c) })
	track := line.Sub(start, 0, min(end, line.Width()-6)-start, 1)
	var ticks []float64
	if hasTick(c, setting) && !s.scene.Concealed {
		ticks = s.outlook.scales[c.name].flips()
	}
	widget.Slider(track, position(c.param.Stops(s.base(c)), value), trackStyle, ticks...)
	s.choose(s.zones.Drag, track, c, func(x int) { s.slide(c, float64(x)/float64(max(track.Width()-1, 1))) })
}

// halves returns the parts of a row for a label's chance inside and across clusters.
func halves(line draw.Canvas) (inside, across draw.Canvas) {
	_, rest := line.SplitX(3)
	return rest.SplitX(rest.Width() / 2)
}

func drawLawHeads(line draw.Canvas, inside, across control) {
	left, right := halves(line)
	left.Print(1, 0, draw.Plain.Text(paramControl(inside.law(), "").param.Symbol), draw.Muted.Text(" inside"))
	right.Print(1, 0, draw.Plain.Text(paramControl(across.law(), "").param.Symbol), draw.Muted.Text(" across"))
}

func (s *Screen) drawLabel(line draw.Canvas, label int, inside, across control) {
	setting := s.Setting()
	line.Print(1, 0, draw.Muted.Textf("%d", label))
	mu, nu := setting.AssumedLaws()
	tallest := 0.5
	if slices.Max(slices.Concat(setting.Mu, setting.Nu, mu, nu)) > tallest {
		tallest = 1
	}
	left, right := halves(line)
	for i, c := range []control{inside, across} {
		half, value := []draw.Canvas{left, right}[i], c.param.Value(setting)
		pointer, style, barStyle := s.styles(c)
		half.Print(0, 0, pointer)
		text := fmt.Sprintf("%.2f", value)
		if value > 0 && value < 0.0095 {
			text = fmt.Sprintf("%.3f", value)[1:]
		}
		bar := half.Sub(1, 0, half.PrintRight(0, style.Text(" "+text))-1, 1)
		drawBlock(bar, value/tallest, barStyle)
		s.choose(s.zones.Click, half, c, func(int) {})
		s.choose(s.zones.Drag, bar, c, func(x int) {
			s.slide(c, position(c.param.Stops(s.Setting()), tallest*float64(x)/float64(max(bar.Width()-1, 1))))
		})
	}
}

// drawBlock fills a share of a row solidly, in eighths of a cell.
func drawBlock(c draw.Canvas, share float64, style draw.Style) {
	eighths := int(math.Ceil(share * float64(8*c.Width())))
	c.Print(0, 0, style.Text(strings.Repeat("█", eighths/8)+string([]rune(" ▏▎▍▌▋▊▉")[eighths%8])))
}

// weightTable lists each label of one snapshot with its chance under the two laws, and its weight.
func (s *Screen) weightTable() [][4]string {
	setting := s.Setting()
	labeller, unseen := setting.Labeller(), model.Unobserved()
	table := [][4]string{{"label", "μ", "ν", "w"}}
	add := func(name string, mu, nu float64, previous, label model.Label) {
		table = append(table, [4]string{name, words.Column(mu, 2), words.Column(nu, 2), signed(labeller.Weigh(previous, label))})
	}
	mu, nu, seen := setting.Mu, setting.Nu, setting.Obs
	switch setting.Model {
	case model.Binary:
		add("edge", seen*mu[0], seen*nu[0], unseen, 1)
		add("none", seen*(1-mu[0]), seen*(1-nu[0]), unseen, 0)
	case model.Labels:
		for l := range mu {
			add(fmt.Sprint(l+1), seen*mu[l], seen*nu[l], unseen, model.Label(l+1))
		}
	case model.Markov:
		table[0][0] = "step"
		add("vanish", mu[0], nu[0], 1, 0)
		add("stay on", 1-mu[0], 1-nu[0], 1, 1)
		add("appear", mu[1], nu[1], 0, 1)
		add("stay off", 1-mu[1], 1-nu[1], 0, 0)
		return table
	default:
		return nil
	}
	if seen < 1 {
		add("unseen", 1-seen, 1-seen, unseen, unseen)
	}
	return table
}

func drawTable(c draw.Canvas, table [][4]string) {
	column := (c.Width() - 8) / 3
	for y, cells := range table {
		style := draw.Plain
		if y == 0 {
			style = draw.Muted
		}
		c.Print(0, y, draw.Muted.Text(cells[0]))
		for i, text := range cells[1:] {
			c.Sub(0, y, c.Width()-(2-i)*column, 1).PrintRight(0, style.Text(text))
		}
	}
}
