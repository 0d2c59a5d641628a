package terminal

import (
	"encoding/base64"
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"
)

func TestAnswersAreTakenOutOfTheInputWhereverItIsSplit(t *testing.T) {
	const stream = "l\x1b]11;rgb:ffff/ffff/f0f0\x1b\\\x1b[0n\x1b[C[\x1b[0n\x1b[<0;12;5Mq"
	const keys = "l\x1b[C[\x1b[<0;12;5Mq"
	for cut := range len(stream) {
		tty := New(Config{Device: Device{Size: func() (int, int) { return 80, 24 }}, Changed: func(tea.WindowSizeMsg) {}})
		in, now := input{terminal: tty}, time.Now()
		first := in.filter([]byte(stream[:cut]), now)
		if !in.escaped.IsZero() { // an escape that ends a read must pass at once, since it may be the key
			first = first[:len(first)-1]
		}
		got := string(first) + string(in.filter([]byte(stream[cut:]), now))
		if got != keys || len(tty.answers) != 2 || !tty.Theme().Light {
			t.Errorf("cut at %d: keys %q, %d answers, light %v", cut, got, len(tty.answers), tty.Theme().Light)
		}
	}
}

// flood sends endless pictures over a simulated link for ten seconds. It returns the
// share of the link's rate that was used, and the longest that a patch had to queue.
func flood(l link, rate float64, latency time.Duration) (used float64, queued time.Duration) {
	const length = 10 * time.Second
	start := time.Now()
	free := start // when the link will have carried everything so far
	var answers []time.Time
	for now := start; now.Sub(start) < length; now = now.Add(time.Millisecond) {
		for len(answers) > 0 && !answers[0].After(now) {
			l.answered(now)
			answers = answers[1:]
		}
		if size, _ := l.room(now); size > 0 {
			if free.Before(now) {
				free = now
			}
			free = free.Add(time.Duration(float64(size) / rate * float64(time.Second)))
			used, queued = used+float64(size)/(rate*length.Seconds()), max(queued, free.Sub(now))
			if l.sent(now, size, true); l.answering {
				answers = append(answers, free.Add(latency))
			}
		}
	}
	return used, queued
}

func TestALinkIsKeptBusyButNeverLongBehind(t *testing.T) {
	for _, c := range []struct {
		name    string
		answers bool
		rate    float64
		latency time.Duration
	}{
		{"256 kbit/s", true, 32e3, 20 * time.Millisecond},
		{"256 kbit/s, silent terminal", false, 32e3, 20 * time.Millisecond},
		{"64 kbit/s", true, 8e3, 100 * time.Millisecond},
		{"8 Mbit/s, far away", true, 1e6, 200 * time.Millisecond},
		{"local", true, 1e7, time.Millisecond},
	} {
		l := newLink(true)
		if c.answers {
			start := time.Now()
			l.answered(start)
			l.sent(start, 100, false)
			l.answered(start.Add(c.latency))
		}
		// At 200 kB/s a whole picture takes a tenth of a second.
		if used, queued := flood(l, c.rate, c.latency); used*c.rate < min(c.rate/2, 200e3) || queued > 600*time.Millisecond {
			t.Errorf("%s: used %.0f%% of the rate, and fell %v behind", c.name, 100*used, queued)
		}
	}
}

func TestAltIsEscapeOnlyWhereItIsSentAsOne(t *testing.T) {
	for _, c := range []struct {
		runes       string
		altIsEscape bool
		want        string
	}{
		{"hl", true, "[esc h l]"},
		{"[", false, "[[]"},   // AltGr+8 on a German keyboard, in a Windows console
		{"\x00", false, "[]"}, // and AltGr by itself
	} {
		if got := fmt.Sprint(split(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(c.runes), Alt: true}, c.altIsEscape)); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestACopyIsWrappedToPassThroughGNUScreen(t *testing.T) {
	text := strings.Repeat("planted ", 200)
	plain := "\x1b]52;c;" + base64.StdEncoding.EncodeToString([]byte(text)) + "\a"
	if got := clipboard(text, "xterm-256color"); got != plain {
		t.Errorf("got %q", got)
	}
	// screen passes on what stands between ESC P and ESC \, if its buffer holds it.
	var passed string
	for _, piece := range regexp.MustCompile(`\x1bP(.{1,250}?)\x1b\\`).FindAllStringSubmatch(clipboard(text, "screen.xterm-256color"), -1) {
		passed += piece[1]
	}
	if passed != plain {
		t.Errorf("screen would pass on %q", passed)
	}
}
