package terminal

import (
	"time"

	"github.com/charmbracelet/x/ansi"

	"github.com/planted-explorer/planted/tui/draw"
)

// A terminal gives the answer once it has read everything before the question.
const question, answer = "\x1b[5n", "\x1b[0n"

const (
	firstAnswerWait = 100 * time.Millisecond // for the background's colour, before the first frame
	lastAnswerWait  = time.Second
)

// painter is the only writer to the terminal, so that a stalled link never holds up a key.
type painter struct {
	*Terminal
	link       link
	shown      draw.Canvas
	stop, done chan struct{}
}

func startPainter(t *Terminal, greeting string) *painter {
	p := &painter{Terminal: t, link: newLink(t.config.distant()), stop: make(chan struct{}), done: make(chan struct{})}
	go func() {
		defer close(p.done)
		defer p.guard()
		defer p.part()
		p.greet(greeting)
		p.run()
	}()
	return p
}

func (p *painter) write(data []byte) {
	if _, err := p.config.Out.Write(data); err != nil {
		p.config.Lost()
	}
}

func (p *painter) greet(greeting string) {
	if !p.config.canAsk() {
		p.write([]byte(greeting))
		return
	}
	p.write([]byte(greeting + question))
	select {
	case <-p.answers:
		p.link.answered(time.Now())
	case <-time.After(firstAnswerWait):
	}
}

func (p *painter) run() {
	var retry <-chan time.Time
	for {
		select {
		case <-p.stop:
			return
		case <-p.answers:
			p.link.answered(time.Now())
		case <-p.wake:
		case <-retry:
		}
		if retry = nil; !p.paint() {
			retry = time.After(p.link.wait(time.Now()))
		}
	}
}

// paint sends as much of the latest frame as the link has room for, and reports whether that was all.
func (p *painter) paint() bool {
	budget, open := p.link.room(time.Now())
	if !open {
		return false
	}
	p.mu.Lock()
	next, out, stale := p.next, []byte(p.extra), p.stale
	p.extra, p.stale = "", false
	p.mu.Unlock()
	if stale {
		p.shown = draw.Canvas{}
	}
	complete := true
	if next.Width() > 0 {
		if next.Bounds() != p.shown.Bounds() || next.Theme() != p.shown.Theme() {
			p.shown = draw.NewCanvas(next.Theme(), next.Width(), next.Height())
			out = append(out, ansi.EraseEntireScreen...)
		}
		var patch []byte
		patch, complete = p.shown.Patch(next, budget)
		out = append(out, patch...)
	}
	if len(out) > 0 {
		if p.link.answering {
			out = append(out, question...)
		}
		p.link.sent(time.Now(), len(out), !complete)
		p.write(out)
	}
	return complete
}

// part says farewell, and waits for the answers that are still on their way.
func (p *painter) part() {
	p.write([]byte(farewell))
	deadline := time.After(lastAnswerWait)
	for p.link.answering && len(p.link.flying) > 0 {
		select {
		case <-p.answers:
			p.link.answered(time.Now())
		case <-deadline:
			return
		}
	}
}
