package graphfile

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"time"
)

// timeUnits are in seconds.
var timeUnits = map[string]float64{"ns": 1e-9, "us": 1e-6, "ms": 1e-3, "s": 1, "m": 60, "h": 60 * 60, "d": day, "w": week}

// Unix times of these years, and a spreadsheet's serial dates, are known by their size.
const (
	firstUnixTime = 1e8 // 1973
	lastUnixTime  = 5e9 // 2128
	firstSerial   = 2e4 // 1954
	lastSerial    = 7e4 // 2091
)

// unixOfSerial turns a spreadsheet's date, in days from the end of 1899, into a Unix time to the second.
func unixOfSerial(serial float64) float64 {
	const daysTo1970 = 25569
	return math.Round((serial - daysTo1970) * day)
}

const unitAdvice = "say what they count with --time-unit s, ms, us, ns, m, h, d, w or serial"

// findUnit settles what numeric times count. It matters only to a --bin with a unit, or to a range of dates.
func (c *clock) findUnit(times []string, name string) error {
	o := c.options
	isDate := func(bound string) bool { return bound != "" && !isNumber(bound) }
	first, err := c.numbers.parse(times[0])
	switch {
	case o.TimeUnit != "" && c.dated:
		return fmt.Errorf("--time-unit is for times that are numbers, and these are like %s", quote(times[0]))
	case o.TimeUnit == "serial":
		c.serial, c.dated = true, true
		return nil
	case o.TimeUnit != "":
		c.unit = timeUnits[o.TimeUnit]
		return nil
	case c.dated || err != nil || !c.inSeconds && !isDate(o.From) && !isDate(o.To):
		return nil
	case all(times, isCompactDate):
		c.dated = true
		c.notes = append(c.notes, "read times like "+times[0]+" as year, month and day")
		return nil
	case first < firstUnixTime:
		if slices.ContainsFunc(wordsOf(name), func(w string) bool { return slices.Contains(notSeconds, w) }) {
			return fmt.Errorf("the times under %s are plain numbers, perhaps a spreadsheet's serial dates: %s", quote(name), unitAdvice)
		}
		c.doubtful = true
		return nil
	}
	for _, unit := range [][2]string{{"s", ""}, {"ms", "milliseconds"}, {"us", "microseconds"}, {"ns", "nanoseconds"}} {
		if seconds := first * timeUnits[unit[0]]; seconds < firstUnixTime || seconds > lastUnixTime {
			continue
		}
		c.unit = timeUnits[unit[0]]
		if unit[1] != "" {
			c.notes = append(c.notes, "read the times as Unix "+unit[1])
		}
		return nil
	}
	return fmt.Errorf("the time %s is no Unix time in seconds or milliseconds: %s", quote(times[0]), unitAdvice)
}

// notSeconds are the words in a column's name that speak against its counting seconds.
var notSeconds = []string{"date", "datetime", "day", "days", "week", "month", "year", "hour", "hours", "h", "minute", "minutes", "min", "ms"}

func isCompactDate(text string) bool {
	t, err := time.Parse("20060102", text)
	return err == nil && t.Year() >= 1900 && t.Year() < 2100
}

// checkUnit refuses times that were taken for seconds, but are likelier serial dates:
// they are of that size, and have fractions or would all fall within the width of one snapshot.
func (c *clock) checkUnit() error {
	t := c.seen
	whole := t.first == math.Trunc(t.first) && t.last == math.Trunc(t.last)
	if c.doubtful && firstSerial <= t.first && t.last <= lastSerial && (t.last-t.first < c.width || !whole) {
		return errors.New("the times, from " + c.span() + ", may be seconds or a spreadsheet's serial dates: " + unitAdvice)
	}
	return nil
}

// findZone has days follow the times' own clock, if all have one offset, give or take summer time.
func (c *clock) findZone(times []string) {
	const summer = 60 * 60
	least, most, zoned := math.Inf(1), math.Inf(-1), true
	for k, text := range times {
		if k > 0 && text == times[k-1] {
			continue
		}
		at, err := c.calendar.parse(text)
		if err != nil {
			break // its row will say so
		}
		least, most, zoned = min(least, at.offset), max(most, at.offset), zoned && at.zoned
		if !zoned && k == 0 {
			return
		}
	}
	c.local = zoned && most-least <= summer
	if !c.local && most > least && c.width >= day {
		c.notes = append(c.notes, "the times have different offsets, so days are cut in UTC")
	}
}
