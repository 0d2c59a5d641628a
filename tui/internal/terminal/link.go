package terminal

import "time"

// link keeps count of the bytes that have been written but not yet shown.
// Blocking writes cannot do that: an SSH server takes megabytes at once.
//
// Where the terminal answers questions, each patch ends with one, and the
// window of bytes in flight grows while answers come promptly. Where it does
// not, a remote link is taken to carry 256 kbit/s, and a local one to keep up.
type link struct {
	remote, answering bool
	window            int
	flying            []flight
	quickest          time.Duration // the round trip with nothing queued
}

type flight struct {
	size      int
	full      bool // more was waiting
	sent, due time.Time
}

const (
	minWindow, maxWindow = 4 << 10, 1 << 20
	assumedRate          = 28_000          // bytes a second: 256 kbit/s less SSH's own
	patience             = 3 * time.Second // after which an answer counts as lost
	prompt, late         = 40 * time.Millisecond, 150 * time.Millisecond
)

func newLink(remote bool) link { return link{remote: remote, window: minWindow, quickest: patience} }

// room returns how long a patch may grow with pictures, and whether even text may be sent.
func (l *link) room(now time.Time) (budget int, open bool) {
	for len(l.flying) > 0 && !l.flying[0].due.After(now) {
		l.flying = l.flying[1:]
	}
	budget = l.window
	for _, f := range l.flying {
		budget -= f.size
	}
	open = budget > -l.window
	if budget < l.window/2 { // a few large patches cost less than many small ones
		budget = 0
	}
	return budget, open
}

// wait returns how long it is until there is more room, if no answer comes first.
func (l *link) wait(now time.Time) time.Duration {
	if len(l.flying) == 0 {
		return 0
	}
	return l.flying[0].due.Sub(now)
}

func (l *link) sent(now time.Time, size int, full bool) {
	f := flight{size, full, now, now}
	switch {
	case l.answering:
		f.due = now.Add(patience)
	case l.remote:
		if last := len(l.flying) - 1; last >= 0 && l.flying[last].due.After(now) {
			f.due = l.flying[last].due
		}
		f.due = f.due.Add(time.Duration(size) * time.Second / assumedRate)
	}
	l.flying = append(l.flying, f)
}

func (l *link) answered(now time.Time) {
	if !l.answering || len(l.flying) == 0 {
		l.answering, l.flying = true, nil
		return
	}
	f := l.flying[0]
	l.flying = l.flying[1:]
	trip := now.Sub(f.sent)
	if !f.full {
		l.quickest = min(l.quickest, trip)
	}
	switch queued := trip - l.quickest; {
	case queued > late:
		l.window = max(l.window/2, minWindow)
	case f.full && (trip < prompt || queued < prompt && l.quickest < patience):
		l.window = min(2*l.window, maxWindow)
	}
}
