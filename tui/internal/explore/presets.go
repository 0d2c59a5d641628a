package explore

import (
	"slices"
	"strings"

	"github.com/planted-explorer/planted/model"
	"github.com/planted-explorer/planted/tui/internal/pane"
	"github.com/planted-explorer/planted/tui/internal/widget"
	"github.com/planted-explorer/planted/tui/trialview"
)

// preset is a setting that makes a point.
type preset struct {
	name, flags, about string
	scene              Scene
}

var presets = []preset{
	{name: "Three clear blocks", about: "The default. Lower μ, and pass through every regime."},
	{
		name: "On the threshold", flags: "mu=0.32 nu=0.02 nodes=200 size=50",
		about: "A setting from the paper, where the program recovers about two graphs in five. Press r for another.",
	},
	{
		name: "Nothing but noise", flags: "mu=0.3 nu=0.3 weights=assumed assume-mu=0.4 assume-nu=0.2",
		about: "μ = ν, but the weights assume a signal. Sorting still makes blocks: press o for the truth.",
	},
	{name: "Opposites attract", flags: "mu=0.1 nu=0.7", about: "Edges are rarer inside clusters. The weights change sign, and nothing else does."},
	{
		name: "One small cluster", flags: "sizes=120,90,30 mu=0.75",
		about: "The smallest cluster sets the price. Lower μ, and its nodes are the first to come loose.",
	},
	{
		name: "Unseen taken for absent", flags: "mu=0.98 nu=0.55 nodes=200 size=50 weights=no-partial", scene: Scene{Focus: "weights", Look: pane.Look{View: pane.Weights}},
		about: "Counting unseen pairs as absent edges ruins a dense graph. Step the weights to mle.",
	},
	{
		name: "A little certain evidence", flags: "mu=1 nu=0 nodes=400 size=100 obs=0.12", scene: Scene{Focus: "obs"},
		about: "Every pair that is seen tells the truth, so a few for each node are enough.",
	},
	{
		name: "Snapshots add up", flags: "mu=0.7 nu=0.3 obs=0.2 snapshots=10", scene: Scene{Focus: "snapshots"},
		about: "Ten sparse snapshots, each too weak alone. Step through them with [ and ].",
	},
	{name: "Five ratings", flags: "model=labels", about: "Each pair has one of five labels. Move a bar, and the others make room."},
	{name: "Noisy similarities", flags: "model=gaussian", about: "Each pair has a real number, whose mean is higher inside clusters."},
	{
		name: "Clusters that no snapshot shows", flags: "model=markov obs=1", scene: Scene{Look: pane.Look{Order: trialview.Truth, Snapshot: 1}, Focus: "snapshots"},
		about: "Every snapshot is pure noise, but edges inside clusters flicker faster. Press v for the weights.",
	},
	{
		name: "The program of 2014", flags: "program=nuclear nodes=120 mu=0.85", scene: Scene{Look: pane.Look{View: pane.Solution}, Focus: "program"},
		about: "The nuclear-norm program, which the appendix analyses. Press P for the later one, on the same graph.",
	},
}

func (p preset) staged() Scene {
	flags := map[string]string{}
	for flag := range strings.FieldsSeq(p.flags) {
		name, value, _ := strings.Cut(flag, "=")
		flags[name] = value
	}
	var err error
	if p.scene.Setting, err = model.Parse(flags); err != nil {
		panic(err) // a test opens every preset
	}
	return p.scene
}

func (s *Screen) openPresets() {
	items := make([]widget.Item, len(presets))
	for i, p := range presets {
		items[i] = widget.Item{Name: p.name, Note: string(p.staged().Setting.Model), About: p.about}
	}
	now := slices.IndexFunc(presets, func(p preset) bool { return pane.SameTrial(p.staged().Setting, s.Setting()) })
	s.panel.Menu().Open("Presets", items, func(i int) { s.jump(presets[i].staged()) })
	s.panel.Menu().Point(max(now, 0))
}

// jump goes to a scene, as a step that can be undone.
func (s *Screen) jump(scene Scene) {
	if scene.Setting.String() != s.Setting().String() {
		s.past = append(s.past, s.Setting())
	}
	s.enter(scene)
}
