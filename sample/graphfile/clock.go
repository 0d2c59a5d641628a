package graphfile

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/planted-explorer/planted/sample"
)

const (
	day  = 24 * 60 * 60
	week = 7 * day
	// Numbers of this size are taken for Unix times where that matters: from 1973 on.
	firstUnixTime = 1e8
)

// clock sorts the times of a file into snapshots. A date is held as a Unix time.
type clock struct {
	options  Options
	width    float64
	from, to float64

	used, dated bool
	numbers     numbers
	calendar    calendar
	bins        map[float64]*bin
	seen        bin // all times, within the range or not

	// Contact lists come in runs of one time, which is then parsed once.
	lastText string
	lastBin  *bin
}

// bin is a snapshot, numbered as it is met, and the times in it.
type bin struct {
	number      int
	first, last float64
}

func (b *bin) include(t float64) { b.first, b.last = min(b.first, t), max(b.last, t) }

func (c *clock) configure(options Options) error {
	c.options = options
	if !slices.Contains([]string{"", "dmy", "mdy"}, options.Dates) {
		return fmt.Errorf("--dates %s: must be dmy or mdy", quote(options.Dates))
	}
	if options.Bin == "" {
		return nil
	}
	text, unit := options.Bin, 1.0
	if seconds, ok := map[byte]float64{'s': 1, 'm': 60, 'h': 60 * 60, 'd': day, 'w': week}[text[len(text)-1]]; ok {
		text, unit = text[:len(text)-1], seconds
	}
	width, ok := plainNumber(text)
	if c.width = width * unit; !ok || c.width <= 0 || math.IsInf(c.width, 0) {
		return fmt.Errorf("--bin %s: must be a width above 0, such as 3600, 30m, 1h, 1d or 1w", quote(options.Bin))
	}
	return nil
}

// start learns from some of the file's times how they are written.
func (c *clock) start(times []string, style numbers) (err error) {
	c.used, c.numbers, c.bins = true, style, map[float64]*bin{}
	c.seen = bin{first: math.Inf(1), last: math.Inf(-1)}
	c.dated = len(times) > 0 && !isNumber(times[0]) && !isMissing(times[0])
	if c.calendar, err = calendarOf(times, c.options.Dates); err != nil {
		return err
	}
	if c.from, err = c.bound("--from", c.options.From, math.Inf(-1), times); err != nil {
		return err
	}
	if c.to, err = c.bound("--to", c.options.To, math.Inf(1), times); err != nil {
		return err
	}
	if c.from > c.to {
		return errors.New("--from is later than --to")
	}
	return nil
}

// bound reads an end of the range. A day given as the upper end counts whole.
func (c *clock) bound(flag, text string, open float64, times []string) (float64, error) {
	if text == "" || len(times) == 0 {
		return open, nil
	}
	t, isNumber := plainNumber(text)
	if isNumber && (!c.dated || t >= firstUnixTime) {
		return t, nil
	}
	first, _ := c.numbers.parse(times[0])
	t, length, err := c.calendar.parse(text)
	if err != nil || !c.dated && first < firstUnixTime {
		return 0, fmt.Errorf("%s %s: must be a time like those in the file, such as %s", flag, quote(text), quote(times[0]))
	}
	if open > 0 && length > 0 {
		return math.Nextafter(t+length, t), nil
	}
	return t, nil
}

// snapshot returns the number of a time's snapshot, unless it is out of range.
func (c *clock) snapshot(text string) (number int, within bool, err error) {
	if !c.used {
		return 0, true, nil
	}
	if text != c.lastText || text == "" {
		if c.lastBin, err = c.binOf(text); err != nil {
			return 0, false, err
		}
		c.lastText = text
	}
	if c.lastBin == nil {
		return 0, false, nil
	}
	return c.lastBin.number, true, nil
}

func (c *clock) binOf(text string) (_ *bin, err error) {
	var t float64
	switch {
	case isMissing(text):
		return nil, errors.New("the time is missing: give one, or leave the row out")
	case c.dated:
		t, _, err = c.calendar.parse(text)
	default:
		t, err = c.numbers.parse(text)
	}
	if err != nil {
		return nil, fmt.Errorf("the time %w", err)
	}
	if c.seen.include(t); t < c.from || t > c.to {
		return nil, nil
	}
	key := t
	if c.width > 0 {
		origin := 0.0
		if c.dated && math.Mod(c.width, week) == 0 {
			origin = 4 * day // weeks start on Monday
		}
		key = math.Floor((t-origin)/c.width + 1e-9) // 0.3/0.1 is just short of 3
	}
	b := c.bins[key]
	if b == nil {
		if len(c.bins) == maxSnapshots {
			return nil, errors.New("more than 10,000 snapshots: group the times with a wider --bin, such as 1h or 1d, or narrow them with --from and --to")
		}
		b = &bin{len(c.bins), t, t}
		c.bins[key] = b
	}
	b.include(t)
	return b, nil
}

// order returns the snapshots in order of time, and the place of each number among them.
func (c *clock) order() (snapshots []sample.Snapshot, places []uint16) {
	places = make([]uint16, max(1, len(c.bins)))
	for place, b := range slices.SortedFunc(maps.Values(c.bins), func(a, b *bin) int { return cmp.Compare(a.first, b.first) }) {
		places[b.number] = uint16(place)
		snapshots = append(snapshots, sample.Snapshot{First: c.format(b.first), Last: c.format(b.last)})
	}
	return snapshots, places
}

func (c *clock) span() string { return c.format(c.seen.first) + " to " + c.format(c.seen.last) }

// format writes a time as --from and --to read it.
func (c *clock) format(t float64) string {
	if !c.dated {
		return strconv.FormatFloat(t, 'f', -1, 64)
	}
	text := time.UnixMicro(int64(math.Round(t * 1e6))).UTC().Format("2006-01-02T15:04:05.999999")
	if text = strings.TrimPrefix(text, "1970-01-01T"); c.calendar.hours {
		return text
	}
	return strings.TrimSuffix(text, "T00:00:00")
}
