package graphfile

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// calendar reads the dates of one file, as Unix times. Those with no zone are in UTC.
type calendar struct {
	layouts []string
	last    string // the layout that fitted last, which is tried first
	hours   bool   // some date has had a time of day
}

// instant is a time in a file.
type instant struct {
	at     float64 // a number as it stands, or a date's Unix time
	length float64 // of the day or month, if it names a whole one
	zoned  bool    // it gives its offset from UTC
	offset float64
}

// Layouts of a date, in package time's notation.
var (
	plainDates = []string{
		"2006-1-2", "2006/1/2", "2006.1.2", "2.1.2006", "2.1.06", "2 Jan 2006", "2 January 2006", "2-Jan-2006", "2-Jan-06",
		"Jan 2, 2006", "January 2, 2006", "Jan 2 2006", "January 2 2006", "Mon, 2 Jan 2006", "Monday, January 2, 2006", "Monday, 2 January 2006",
		"2006-Jan-2", "2006-January-2", "20060102",
	}
	orderedDates = map[string][]string{"dmy": {"2/1/2006", "2-1-2006", "2/1/06"}, "mdy": {"1/2/2006", "1-2-2006", "1/2/06"}}
	months       = []string{"2006-1", "2006-Jan", "2006-January", "Jan 2006", "January 2006"}
	timesOfDay   = []string{"15:04:05", "15:04", "3:04:05 PM", "3:04 PM"}
	zones        = []string{"", "Z07:00", "Z0700", "Z07", " Z07:00", " Z0700", " UTC", " GMT"}

	likeDate    = regexp.MustCompile(`\d[-/.]\d+[-/.]\d|\d:\d\d|\d{4}-\d\d|[a-z][ -]\d\d?[\d,]|\d [A-Z][a-z]`)
	dayAndMonth = regexp.MustCompile(`^(\d\d?)[/-](\d\d?)[/-]\d\d`)
)

// calendarOf returns the calendar for some dates. Whether 01/02/2024 has the
// day or the month first is told by order, or by a date such as 13/02/2024.
func calendarOf(dates []string, order string) (calendar, error) {
	unsure := ""
	for _, text := range dates {
		if order != "" {
			break
		}
		if len(text) < 3 || !strings.ContainsAny(text[1:3], "/-") {
			continue
		}
		if parts := dayAndMonth.FindStringSubmatch(text); parts != nil {
			first, _ := strconv.Atoi(parts[1])
			second, _ := strconv.Atoi(parts[2])
			unsure = text
			if first > 12 {
				order = "dmy"
			} else if second > 12 {
				order = "mdy"
			}
		}
	}
	if order == "" && unsure != "" {
		return calendar{}, fmt.Errorf("the date %s may have the day or the month first: say which with --dates dmy or --dates mdy", quote(unsure))
	}
	var c calendar
	for _, date := range append(orderedDates[order], plainDates...) {
		c.layouts = append(c.layouts, date)
		for _, clock := range timesOfDay {
			for _, zone := range zones {
				c.layouts = append(c.layouts, date+" "+clock+zone, date+"T"+clock+zone)
			}
		}
	}
	c.layouts = append(append(c.layouts, months...), timesOfDay...)
	return c, nil
}

func (c *calendar) parse(text string) (instant, error) {
	const longest = 64
	t, err := time.Parse(c.last, text)
	for k := 0; err != nil && k < len(c.layouts) && len(text) < longest; k++ {
		c.last = c.layouts[k]
		t, err = time.Parse(c.last, text)
	}
	if err != nil || text == "" {
		return instant{}, fmt.Errorf("%s is not a date like 2024-03-01 or 2024-03-01 14:30", quote(text))
	}
	length := 0.0
	switch {
	case !strings.Contains(c.last, "06"):
		t, c.hours = t.AddDate(1970, 0, 0), true
	case strings.Contains(c.last, ":"):
		c.hours = true
	case strings.Count(c.last, "2") == 1:
		length = t.AddDate(0, 1, 0).Sub(t).Seconds()
	default:
		length = day
	}
	_, offset := t.Zone()
	return instant{float64(t.UnixMicro()) / 1e6, length, strings.Contains(c.last, "Z07"), float64(offset)}, nil
}

// areDates reports whether some values look like dates, whichever way round.
func areDates(values []string) bool {
	const enough = 20
	values = values[:min(enough, len(values))]
	if !all(values, likeDate.MatchString) {
		return false
	}
	for order := range orderedDates {
		c, _ := calendarOf(nil, order)
		if all(values, func(text string) bool { _, err := c.parse(text); return err == nil }) {
			return true
		}
	}
	return false
}
