package controls

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/planted-explorer/planted/model"
	"github.com/planted-explorer/planted/model/words"
	"github.com/planted-explorer/planted/tui/draw"
)

// halves returns the parts of a row for a label's chance inside and across clusters, which follow its name.
func halves(line draw.Canvas, name string) (inside, across draw.Canvas) {
	_, rest := line.SplitX(max(3, 1+line.Theme().Width(draw.Plain.Text(name))))
	return rest.SplitX(rest.Width() / 2)
}

func drawLawHeads(line draw.Canvas, name string, inside, across Control) {
	left, right := halves(line, name)
	head := func(half draw.Canvas, c Control, where string) {
		symbol := draw.Plain.Text(Named(c.Law()).Param.Symbol)
		if half.Width() > half.Theme().Width(symbol)+len(where) {
			half.Print(1, 0, symbol, draw.Muted.Text(where))
		} else {
			half.Print(0, 0, symbol, draw.Muted.Text(where))
		}
	}
	head(left, inside, " inside")
	head(right, across, " across")
}

func (p *Panel) drawLabel(line draw.Canvas, name string, inside, across Control) {
	setting := p.owner.Setting()
	line.Print(1, 0, draw.Muted.Text(name))
	mu, nu := setting.AssumedLaws()
	tallest := 0.5
	if slices.Max(slices.Concat(setting.Mu, setting.Nu, mu, nu)) > tallest {
		tallest = 1
	}
	left, right := halves(line, name)
	for i, c := range []Control{inside, across} {
		half, value := []draw.Canvas{left, right}[i], c.Param.Value(setting)
		pointer, style, barStyle := p.styles(c)
		half.Print(0, 0, pointer)
		text := fmt.Sprintf("%.2f", value)
		switch {
		case c.Param.Unit(setting) != model.Plain:
			text = c.Text(setting, value)
		case value > 0 && value < 0.0095:
			text = strings.TrimPrefix(words.Column(value, 2), "0")
		}
		chance := c.Param.Value(c.Param.WithUnit(setting, model.Plain))
		bar := half.Sub(1, 0, half.PrintRight(0, style.Text(" "+text))-1, 1)
		drawBlock(bar, chance/tallest, barStyle)
		p.Choose(p.zones.Click, half, c, func(int) {})
		p.Choose(p.zones.Drag, bar, c, func(x int) {
			share := float64(x) / float64(max(bar.Width()-1, 1))
			if c.Param.Unit(setting) == model.Plain {
				share = Position(c.Param.Stops(p.owner.Setting()), tallest*share)
			}
			p.Slide(c, share)
		})
	}
}

// drawBlock fills a share of a row solidly, in eighths of a cell.
func drawBlock(c draw.Canvas, share float64, style draw.Style) {
	eighths := int(math.Ceil(share * float64(8*c.Width())))
	c.Print(0, 0, style.Text(strings.Repeat("█", eighths/8)+string([]rune(" ▏▎▍▌▋▊▉")[eighths%8])))
}

// weightTable lists each label of one snapshot with its chance under the two laws, and its weight.
func weightTable(setting model.Setting) [][4]string {
	d := setting.Describe()
	if d.Rows == nil {
		return nil
	}
	table := [][4]string{{d.RowKind, "μ", "ν", "w"}}
	for _, row := range d.Rows {
		table = append(table, [4]string{row.Name, words.Column(row.Mu, 2), words.Column(row.Nu, 2), words.Signed(row.Weight, 2)})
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
