package widget

import (
	"cmp"
	"context"
	"image"
	"slices"
	"time"

	"github.com/planted-explorer/planted/tui/draw"
)

// Viewer shows a heatmap. It samples it in the background, and has the keys to
// zoom, read out a pair, enlarge it and save it.
type Viewer struct {
	env          *Env
	sampler      *Job
	saver        *Job
	heatmap      draw.Heatmap
	describe     func(i, j int) string
	picture      *draw.Picture
	dim          bool
	area, pixels draw.Canvas // as last drawn
	side         int         // of the latest picture asked for
	enlarged     bool

	inspecting bool
	cursor     image.Point // a column and a row of the order
	window     draw.Window
}

// NewViewer returns a Viewer with nothing to show.
func NewViewer(env *Env) *Viewer {
	return &Viewer{env: env, sampler: env.NewJob(), saver: env.NewJob()}
}

// Show replaces the heatmap, whose At will be called from other goroutines.
// describe gives the readout for a pair of nodes i ≠ j.
func (v *Viewer) Show(h draw.Heatmap, describe func(i, j int) string) {
	v.set(h, describe)
	v.sample()
}

// Sort is Show, but the nodes glide to their places from the order 0, 1, 2, … after a pause.
func (v *Viewer) Sort(h draw.Heatmap, describe func(i, j int) string, pause time.Duration) {
	v.set(h, describe)
	v.animate(pause, sortFrames)
}

func (v *Viewer) set(h draw.Heatmap, describe func(i, j int) string) {
	if h.Nodes != v.heatmap.Nodes {
		v.inspecting, v.window = false, draw.Window{}
	}
	v.heatmap, v.describe = h, describe
}

// Freeze leaves the picture as it is, with no readout, until the next Show.
func (v *Viewer) Freeze() {
	v.sampler.Stop()
	v.describe = nil
}

// Dim is Freeze, and also greys the picture, as out of date.
func (v *Viewer) Dim() {
	v.Freeze()
	v.dim = true
}

// Busy reports whether a picture is on its way.
func (v *Viewer) Busy() bool { return v.sampler.Running() }

// Enlarged reports whether the user wants the heatmap alone, in the whole window.
func (v *Viewer) Enlarged() bool { return v.enlarged }

const (
	sortFrames = 16
	frameTime  = 45 * time.Millisecond
)

func (v *Viewer) sample() { v.animate(0, 0) }

// animate posts some frames on the way from the nodes' own order, and then the heatmap itself.
func (v *Viewer) animate(pause time.Duration, frames int) {
	if v.describe == nil {
		return
	}
	h := v.windowed()
	side := h.Side(v.area.Width(), v.area.Height())
	v.side = side
	v.sampler.Start(func(ctx context.Context, post Post) error {
		start := time.Now().Add(pause)
		for frame := 0; ; frame = max(frame+1, int(time.Since(start)/frameTime)) {
			step := h
			if frame < frames {
				step.Order = between(h.Order, float64(frame)/float64(frames))
			}
			picture, err := step.Sample(ctx, side)
			if err != nil {
				return err
			}
			post(func() { v.picture, v.dim = picture, false })
			if frame >= frames || !Sleep(ctx, time.Until(start.Add(time.Duration(frame+1)*frameTime))) {
				return nil
			}
		}
	})
}

// between returns the order when each node has gone a share of the way to its place.
func between(order []int, share float64) []int {
	position := make([]float64, len(order))
	for place, node := range order {
		position[node] = (1-share)*float64(node) + share*float64(place)
	}
	moved := slices.Clone(order)
	slices.SortStableFunc(moved, func(a, b int) int { return cmp.Compare(position[a], position[b]) })
	return moved
}

func (v *Viewer) windowed() draw.Heatmap {
	h := v.heatmap
	h.Window = v.window
	return h
}

// Draw paints the latest picture, and asks for a new one if the size has changed.
func (v *Viewer) Draw(c draw.Canvas) {
	v.area = c
	if v.windowed().Side(c.Width(), c.Height()) != v.side {
		v.sample()
	}
	if v.picture == nil {
		return
	}
	look := draw.Look{Dim: v.dim}
	if v.inspecting {
		look.Cursor = &v.cursor
	}
	v.pixels = v.picture.Draw(c, look)
}
