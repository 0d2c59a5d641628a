package teacher

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/planted-explorer/planted/tui/classroom"
	"github.com/planted-explorer/planted/tui/draw"
)

// bar is one row of the chart.
type bar struct {
	letter string // of a choice
	classroom.Votes
}

// barsOf gives each choice a bar. Numbers stand in rising order, and neighbours
// share a bar if there are more than most, though never a right one with a wrong one.
func barsOf(p classroom.Poll, most int) (bars []bar) {
	if p.Choices != nil {
		for i, v := range p.Answers {
			bars = append(bars, bar{string(rune('a'+i)) + "  ", v})
		}
		return bars
	}
	var runs [][]classroom.Votes
	for _, v := range slices.SortedFunc(slices.Values(p.Answers), byValue) {
		runs = append(runs, []classroom.Votes{v})
	}
	for len(runs) > most {
		i := lightestPair(runs)
		if i < 0 {
			break
		}
		runs = slices.Replace(runs, i, i+2, slices.Concat(runs[i], runs[i+1]))
	}
	for _, run := range runs {
		v := classroom.Votes{Answer: run[0].Answer, Count: votesIn(run), Correct: run[0].Correct}
		if len(run) > 1 {
			v.Answer += " to " + run[len(run)-1].Answer
		}
		bars = append(bars, bar{Votes: v})
	}
	return bars
}

func byValue(a, b classroom.Votes) int {
	value := func(v classroom.Votes) float64 {
		number, _ := strconv.ParseFloat(strings.TrimSuffix(v.Answer, "%"), 64) // any other text counts as 0
		return number
	}
	return cmp.Or(cmp.Compare(value(a), value(b)), cmp.Compare(a.Answer, b.Answer))
}

func votesIn(run []classroom.Votes) (count int) {
	for _, v := range run {
		count += v.Count
	}
	return count
}

// lightestPair returns the first of the two neighbours with the fewest votes that may share a bar, or −1.
func lightestPair(runs [][]classroom.Votes) int {
	best, fewest := -1, math.MaxInt
	for i := range len(runs) - 1 {
		votes := votesIn(runs[i]) + votesIn(runs[i+1])
		if votes < fewest && runs[i][0].Correct == runs[i+1][0].Correct {
			best, fewest = i, votes
		}
	}
	return best
}

// drawBars puts each label above its bar, or beside it where there is only one row for each.
func drawBars(c draw.Canvas, bars []bar, revealed bool) {
	if len(bars) == 0 {
		c.PrintCentre(c.Height()/2, draw.Muted.Text("No numbers yet."))
		return
	}
	total, longest := 0, 1
	for _, b := range bars {
		total += b.Count
		longest = max(longest, b.Count)
	}
	pitch := min(max(c.Height()/len(bars), 1), 9)
	for i, b := range bars {
		row := c.Sub(0, i*pitch, c.Width(), pitch)
		label, area := row.SplitY(1)
		switch {
		case pitch == 1:
			label, area = row.SplitX(row.Width() / 2)
		case pitch > 2:
			area, _ = area.SplitY(min(pitch-2, pitch*2/3))
		}
		style, text := draw.Accent, draw.Plain.Text(b.Answer)
		switch {
		case revealed && b.Correct:
			style, text = draw.Good, (draw.Good | draw.Bold).Text("✓ "+b.Answer)
		case revealed:
			style, text = draw.Faint, draw.Muted.Text(b.Answer)
		}
		label.PrintFit(0, 0, (draw.Accent | draw.Bold).Text(b.letter), text)
		drawBar(area.Sub(3, 0, area.Width()-3, area.Height()), b.Count, longest, total, style)
	}
}

func drawBar(c draw.Canvas, count, longest, total int, style draw.Style) {
	const figures = 11
	width := (count*(c.Width()-figures) + longest - 1) / longest
	middle := (c.Height() - 1) / 2
	if count == 0 {
		c.Print(0, middle, draw.Muted.Text("0"))
		return
	}
	c.Sub(0, 0, width, c.Height()).Fill(style.Text("█"))
	c.Print(width+1, middle, draw.Bold.Text(strconv.Itoa(count)), draw.Muted.Textf("  %.0f%%", 100*float64(count)/float64(total)))
}
