// Package open is the screen for a user's own graph: its heatmap, with the fit,
// the number of clusters and the range of time as controls.
package open

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/planted-explorer/planted/model"
	"github.com/planted-explorer/planted/model/theory"
	"github.com/planted-explorer/planted/sample"
	"github.com/planted-explorer/planted/sample/fit"
	"github.com/planted-explorer/planted/sample/graphfile"
	"github.com/planted-explorer/planted/tui/draw"
	"github.com/planted-explorer/planted/tui/fitview"
	"github.com/planted-explorer/planted/tui/internal/widget"
)

// choice is what the controls set.
type choice struct {
	kind        fit.Kind
	unlisted    fit.Unlisted // empty to suit the fit
	clusters    int          // 0 to let the program decide
	first, last int          // snapshots
}

// outcome is a clustering, and all that the panels show of it.
type outcome struct {
	*fitview.View
	clusters   []fitview.Cluster
	verdict    draw.Line
	warnings   []string
	noTheory   error
	predictors model.Predictors
	conditions []theory.Condition
}

// Screen shows one graph.
type Screen struct {
	env      *widget.Env
	graph    fitview.Graph
	kinds    []fit.Kind // those that suit the graph
	activity []int      // the pairs linked in each snapshot
	read     [2]string  // the file's summary, without and with each listing as evidence

	choice, start choice
	history       []choice
	focus         int
	page          int
	layer         fitview.Layer
	order         fitview.Order

	solver, explorer *widget.Job
	progress         fit.Progress
	stale            bool // the outcome is not that of the choice
	outcome          *outcome
	failure          error
	title, sorting   string // of the heatmap
	places           []int  // its nodes in order; nil as read

	viewer *widget.Viewer
	field  widget.Field
	menu   widget.Menu
	zones  widget.Zones
	pages  int // as last drawn
}

// New returns the screen for a graph whose options resolve.
func New(env *widget.Env, g fitview.Graph) *Screen {
	network := g.File.Network
	s := &Screen{env: env, graph: g, solver: env.NewJob(), explorer: env.NewJob(), viewer: widget.NewViewer(env), stale: true}
	s.read = [2]string{g.File.Summary(false), g.File.Summary(true)}
	for _, kind := range fit.Kinds() {
		options := g.Fit
		options.Kind = kind
		if _, err := options.Resolve(network); err == nil {
			s.kinds = append(s.kinds, kind)
		}
	}
	s.activity = make([]int, network.T())
	for _, c := range network.Contacts {
		if c.Observed() && c.Value != 0 {
			s.activity[c.Snapshot]++
		}
	}
	resolved, _ := g.Fit.Resolve(network)
	s.start = choice{resolved.Kind, g.Fit.Unlisted, g.Fit.Clusters, 0, network.T() - 1}
	s.choice = s.start
	return s
}

// Update implements widget.Screen.
func (s *Screen) Update(msg tea.Msg) {
	switch msg.(type) {
	case widget.Shown:
		if s.stale && s.failure == nil && !s.solver.Running() {
			s.solve()
		}
	case tea.KeyMsg:
		_ = s.field.Handle(msg) || s.menu.Handle(msg) || s.Keys().Handle(msg)
	case tea.MouseMsg:
		if !s.field.Handle(msg) && !s.menu.Handle(msg) && !s.zones.Handle(msg) && !s.viewer.Handle(msg) {
			s.moveFocus(widget.Wheel(msg))
		}
	}
}

// Typing implements widget.Screen.
func (s *Screen) Typing() bool { return s.field.Active() }

// Enlarged implements widget.Enlarger.
func (s *Screen) Enlarged() bool { return s.viewer.Enlarged() }

// Command implements widget.Commander.
func (s *Screen) Command() string {
	var from, to string
	snapshots := s.graph.File.Network.Snapshots
	if s.choice.first > 0 {
		from = snapshots[s.choice.first].First
	}
	if s.choice.last < s.start.last {
		to = snapshots[s.choice.last].Last
	}
	return s.graph.Command(s.options(), from, to)
}

// Keys implements widget.Screen.
func (s *Screen) Keys() widget.Keys {
	switch {
	case s.field.Active():
		return s.field.Keys()
	case s.menu.Active():
		return s.menu.Keys()
	}
	keys := s.controlKeys()
	if s.pages > 1 {
		keys = slices.Insert(keys, 0,
			widget.Key{On: "tab", Label: "tab", Brief: "page", Help: "show the next panel", Do: func() { s.page++ }},
			widget.Key{On: "shift+tab", Do: func() { s.page += s.pages - 1 }})
	}
	looks := widget.Keys{
		{On: "v", Label: "v", Brief: "view", Help: "show the data, the weights or the solution", Do: func() { s.layer = (s.layer + 1) % 3; s.show() }},
		{On: "/", Label: "/", Help: "find a node by name", Do: s.whenSolved(s.findNode)},
		{On: "o", Label: "o", Brief: "order", Help: "sort by the clusters found, as read, or by the known groups", Do: s.nextOrder},
	}
	if s.viewer.Inspecting() || s.viewer.Enlarged() {
		return append(s.viewer.Keys(), looks...)
	}
	return slices.Concat(keys, widget.Keys{
		{On: "e", Label: "e", Brief: "explore", Help: "take the fitted setting to Explore", Do: s.whenSolved(s.explore)},
		{On: "n", Label: "n", Brief: "nodes", Help: "list the nodes, the least certain first", Do: s.whenSolved(s.listNodes)},
	}, looks, s.viewer.Keys(), widget.Keys{
		{On: "w", Label: "w", Brief: "write", Help: "write the clusters as CSV", Do: s.whenSolved(s.write)},
		{On: "u", Label: "u", Brief: "undo", Do: s.undo},
		{On: "R", Label: "R", Help: "reset the controls", Do: func() { s.choose(s.start) }},
	})
}

func (s *Screen) whenSolved(do func()) func() {
	return func() {
		if s.stale {
			s.env.Send(widget.Notice(draw.Warn.Text("There are no clusters for these controls yet.")))
			return
		}
		do()
	}
}

func (s *Screen) options() fit.Options {
	o := s.graph.Fit
	o.Kind, o.Unlisted, o.Clusters, o.Threads = s.choice.kind, s.choice.unlisted, s.choice.clusters, s.env.Threads
	return o
}

func (s *Screen) choose(c choice) {
	if c != s.choice {
		s.history = append(s.history, s.choice)
		s.set(c)
	}
}

func (s *Screen) undo() {
	if last := len(s.history) - 1; last >= 0 {
		s.set(s.history[last])
		s.history = s.history[:last]
	}
}

// set solves for a choice once the key that made it has stopped repeating.
func (s *Screen) set(c choice) {
	s.choice, s.stale, s.failure, s.progress = c, true, nil, fit.Progress{}
	s.viewer.Dim()
	s.solver.After(80*time.Millisecond, s.solve)
}

func (s *Screen) solve() {
	g, c, options, whole, first := s.graph, s.choice, s.options(), s.choice.first == 0 && s.choice.last == s.start.last, s.outcome == nil
	s.solver.Start(func(ctx context.Context, post widget.Post) error {
		network := g.File.Network
		if !whole {
			var nodes []int
			network, nodes = network.Between(c.first, c.last)
			options.Truth = pick(options.Truth, nodes)
		}
		if resolved, err := options.Resolve(network); err == nil && first {
			unsorted := fitview.Unsorted(network, resolved)
			post(func() { s.showUnsorted(unsorted, network, resolved) })
		}
		options.Progress = func(p fit.Progress) { post(func() { s.progress = p }) }
		result, err := fit.Cluster(ctx, network, options)
		if err != nil {
			post(func() { s.failure = err })
			return nil
		}
		done := newOutcome(result, g.Truth)
		post(func() { s.arrive(done) })
		return nil
	})
}

func pick(values, indices []int) (picked []int) {
	if values == nil {
		return nil
	}
	for _, i := range indices {
		picked = append(picked, values[i])
	}
	return picked
}

func newOutcome(r *fit.Result, truth *graphfile.Truth) *outcome {
	v := fitview.New(r, r.Options.Truth, cmp.Or(truth, &graphfile.Truth{}).Names)
	o := &outcome{View: v, clusters: v.Members(), verdict: v.Verdict(), warnings: v.Warnings()}
	setting, err := r.Setting()
	if o.noTheory = err; err == nil {
		o.predictors, o.conditions = setting.Law().Predictors(), theory.Conditions(setting)
	}
	return o
}

func (s *Screen) showUnsorted(h draw.Heatmap, g *sample.Network, o fit.Options) {
	s.title, s.sorting = h.Title, fitview.AsRead.String()
	s.viewer.Show(h, func(i, j int) string {
		return fmt.Sprintf("%s and %s: %s", h.Names[i], h.Names[j], fitview.Value(g, o, h.At(i, j)))
	})
}

// arrive shows a new outcome. The first sorts itself before the user's eyes.
func (s *Screen) arrive(o *outcome) {
	first := s.outcome == nil
	if s.outcome, s.stale = o, false; o.Score == nil && s.order == fitview.ByTruth {
		s.order = fitview.ByClusters
	}
	if !first || s.order == fitview.AsRead {
		s.show()
		return
	}
	s.layer = o.Plainest()
	s.viewer.Sort(s.heatmap(), o.Pair, 400*time.Millisecond)
}

func (s *Screen) heatmap() draw.Heatmap {
	h := s.outcome.Heatmap(s.layer, s.order)
	s.title, s.sorting, s.places = h.Title, s.order.String(), h.Order
	h.Title += ", " + s.sorting
	return h
}

func (s *Screen) show() {
	if !s.stale {
		s.viewer.Show(s.heatmap(), s.outcome.Pair)
	}
}

func (s *Screen) nextOrder() {
	if s.order++; s.order > fitview.ByTruth || s.order == fitview.ByTruth && (s.stale || s.outcome.Score == nil) {
		s.order = fitview.ByClusters
	}
	s.show()
}

// explore hands Explore the planted model nearest to the fit.
func (s *Screen) explore() {
	result := s.outcome.Result
	s.explorer.Start(func(_ context.Context, post widget.Post) error {
		setting, kind, err := result.Explorable()
		if err != nil {
			return fmt.Errorf("no setting to explore: %w", err)
		}
		note := "These are planted graphs with the laws estimated from yours."
		if kind != result.Options.Kind {
			note = fmt.Sprintf("These are planted graphs with your clusters' laws under the %s fit, which is plainer than %s.", kind, result.Options.Kind)
		}
		post(func() {
			s.env.Send(widget.Explore{Setting: setting})
			s.env.Send(widget.Notice(draw.Accent.Text(note + " Lower s to see what fewer observations would do.")))
		})
		return nil
	})
}

func (s *Screen) listNodes() {
	o := s.outcome
	items := make([]widget.Item, len(o.Doubts))
	for k, d := range o.Doubts {
		rival := "standing alone"
		if d.Rival >= 0 {
			rival = fmt.Sprint("cluster ", d.Rival)
		}
		items[k] = widget.Item{
			Name: o.Label(d.Node), Note: fmt.Sprintf("cluster %d, lead %.2f", o.Clusters[d.Node], d.Lead),
			About: fmt.Sprintf("Its next best place is %s.", rival),
		}
		if group := o.Group(d.Node); group != "" {
			items[k].About += " Its known group is " + group + "."
		}
	}
	s.menu.Open("Nodes, the least certain first", items, func(k int) { s.point(o.Doubts[k].Node) })
}

// point brings the heatmap's cursor to a node.
func (s *Screen) point(node int) {
	if s.places != nil {
		node = slices.Index(s.places, node)
	}
	s.viewer.Point(node)
}

// findNode asks for a name, or failing that a part of one, and points at its node.
func (s *Screen) findNode() {
	names := s.outcome.Names()
	s.field.Open("find a node", "", func(text string) error {
		node := slices.Index(names, text)
		if node < 0 {
			node = slices.IndexFunc(names, func(name string) bool { return strings.Contains(strings.ToLower(name), strings.ToLower(text)) })
		}
		if node < 0 {
			return errors.New("no node's name holds that")
		}
		s.point(node)
		return nil
	})
}

func (s *Screen) write() {
	var text bytes.Buffer
	err := graphfile.WriteClusters(&text, s.outcome.Names(), s.outcome.Clusters)
	if err == nil {
		err = s.env.Save("planted-clusters", "csv", text.Bytes())
	}
	if err != nil {
		s.env.Send(widget.Notice(draw.Bad.Text("✗ " + err.Error())))
	}
}
