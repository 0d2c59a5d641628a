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
)

// clock sorts the times of a file into snapshots. A date is held as a Unix time.
type clock struct {
	options   Options
	width     float64
	inSeconds bool // the width was given with a unit
	from, to  instant
	notes     []string

	unit     float64 // the seconds in one of a numeric time
	doubtful bool    // nothing says that the unit is right
	serial   bool    // the times are a spreadsheet's dates
	local    bool    // days follow each time's own offset from UTC

	used, dated bool
	numbers     numbers
	calendar    calendar
	bins        map[float64]*bin
	seen        bin // all times, within the range or not

	// Contact lists come in runs of one time, which is then parsed once.
	lastText []byte
	lastBin  *bin
}

// bin is a snapshot, numbered as it is met, and the times in it.
type bin struct {
	number      int
	first, last float64
	offset      float64 // from UTC, of the first
}

func (b *bin) include(t instant) {
	if t.at < b.first {
		b.first, b.offset = t.at, t.offset
	}
	b.last = max(b.last, t.at)
}

func (c *clock) configure(options Options) error {
	c.options, c.unit = options, 1
	if _, known := timeUnits[options.TimeUnit]; !known && options.TimeUnit != "" && options.TimeUnit != "serial" {
		return fmt.Errorf("--time-unit %s: must be s, ms, us, ns, m, h, d, w or serial", quote(options.TimeUnit))
	}
	if !slices.Contains([]string{"", "dmy", "mdy"}, options.Dates) {
		return fmt.Errorf("--dates %s: must be dmy or mdy", quote(options.Dates))
	}
	if options.Bin == "" {
		return nil
	}
	text, unit := options.Bin, 1.0
	if seconds, ok := timeUnits[text[len(text)-1:]]; ok {
		text, unit, c.inSeconds = text[:len(text)-1], seconds, true
	}
	width, ok := plainNumber(text)
	c.width = width * unit
	if !ok || c.width <= 0 || math.IsInf(c.width, 0) {
		return fmt.Errorf("--bin %s: must be a width above 0, such as 3600, 30m, 1h, 1d or 1w", quote(options.Bin))
	}
	return nil
}

// start learns from some of the file's times, and their column's name, how they are written.
func (c *clock) start(times []string, name string, style numbers) (err error) {
	c.used, c.numbers, c.bins = true, style, map[float64]*bin{}
	c.seen = bin{first: math.Inf(1), last: math.Inf(-1)}
	c.dated = isText(times[0])
	if c.calendar, err = calendarOf(times, c.options.Dates); err != nil {
		return err
	}
	if c.dated {
		c.findZone(times)
	}
	if err := c.findUnit(times, name); err != nil {
		return err
	}
	switch {
	case c.serial && !c.inSeconds:
		c.width *= day
	case c.inSeconds:
		c.width /= c.unit
	}
	if c.from, err = c.bound("--from", c.options.From, math.Inf(-1), times[0]); err != nil {
		return err
	}
	if c.to, err = c.bound("--to", c.options.To, math.Inf(1), times[0]); err != nil {
		return err
	}
	if c.from.at > c.to.at && c.from.zoned == c.to.zoned {
		return errors.New("--from is later than --to")
	}
	return nil
}

// bound reads an end of the range. A day given as the upper end counts whole.
func (c *clock) bound(flag, text string, open float64, example string) (instant, error) {
	number, isNumber := plainNumber(text)
	switch {
	case text == "":
		return instant{at: open, zoned: true}, nil
	case isNumber && c.serial:
		text = serialText(number, false)
	case isNumber && (!c.dated || number >= firstUnixTime):
		return instant{at: number, zoned: true}, nil
	}
	first, _ := c.numbers.parse(example)
	t, err := c.calendar.parse(text)
	if err != nil || !c.dated && first*c.unit < firstUnixTime && c.options.TimeUnit == "" {
		return t, fmt.Errorf("%s %s: must be a time like those in the file, such as %s", flag, quote(text), quote(example))
	}
	if open > 0 && t.length > 0 {
		t.at = math.Nextafter(math.Round((t.at+t.length)/c.unit), math.Inf(-1))
	} else if !c.dated {
		t.at = math.Round(t.at / c.unit)
	}
	return t, nil
}

// against returns a time as it compares with a bound. One with no zone is on the times' own clock.
func (t instant) against(bound instant) float64 {
	if bound.zoned {
		return t.at
	}
	return t.at + t.offset
}

// snapshot returns the number of a time's snapshot, unless it is out of range.
func (c *clock) snapshot(text string) (number int, within bool, err error) {
	if !c.used {
		return 0, true, nil
	}
	if text != string(c.lastText) || text == "" {
		b, err := c.binOf(text)
		if err != nil {
			return 0, false, err
		}
		c.lastText, c.lastBin = append(c.lastText[:0], text...), b
	}
	if c.lastBin == nil {
		return 0, false, nil
	}
	return c.lastBin.number, true, nil
}

func (c *clock) parse(text string) (t instant, err error) {
	if c.dated && !c.serial {
		t, err = c.calendar.parse(text)
		if !c.local {
			t.offset = 0
		}
		return t, err
	}
	t.at, err = c.numbers.parse(text)
	if c.serial {
		t.at = unixOfSerial(t.at)
	}
	return t, err
}

func (c *clock) binOf(text string) (*bin, error) {
	if isMissing(text) {
		return nil, errors.New("the time is missing: give one, or leave the row out")
	}
	t, err := c.parse(text)
	if err != nil {
		return nil, fmt.Errorf("the time %w: mend it, or leave its column out with --columns", err)
	}
	c.seen.include(t)
	if t.against(c.from) < c.from.at || t.against(c.to) > c.to.at {
		return nil, nil
	}
	key := t.at
	if c.width > 0 {
		origin := -t.offset
		if c.dated && math.Mod(c.width, week) == 0 {
			origin += 4 * day // weeks start on Monday
		}
		key = math.Floor((t.at-origin)/c.width + 1e-9) // 0.3/0.1 is just short of 3
	}
	b := c.bins[key]
	if b == nil {
		if len(c.bins) == maxSnapshots {
			return nil, errors.New("more than 10,000 snapshots: group the times with a wider --bin, such as 1h or 1d, or narrow them with --from and --to")
		}
		b = &bin{len(c.bins), t.at, t.at, t.offset}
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
		snapshots = append(snapshots, sample.Snapshot{First: c.format(b.first, b.offset), Last: c.format(b.last, b.offset)})
	}
	return snapshots, places
}

func (c *clock) span() string {
	return c.format(c.seen.first, c.seen.offset) + " to " + c.format(c.seen.last, c.seen.offset)
}

// format writes a time as --from and --to read it.
func (c *clock) format(t, offset float64) string {
	if !c.dated {
		return strconv.FormatFloat(t, 'f', -1, 64)
	}
	const layout = "2006-01-02T15:04:05.999999"
	moment := time.UnixMicro(int64(math.Round(t * 1e6)))
	if offset != 0 {
		return moment.In(time.FixedZone("", int(offset))).Format(layout + "Z07:00")
	}
	text := strings.TrimPrefix(moment.UTC().Format(layout), "1970-01-01T")
	if c.calendar.hours {
		return text
	}
	return strings.TrimSuffix(text, "T00:00:00")
}
