package tui

import (
	"github.com/planted-explorer/planted/model"
	"github.com/planted-explorer/planted/tui/draw"
	"github.com/planted-explorer/planted/tui/internal/glossary"
	"github.com/planted-explorer/planted/tui/internal/widget"
)

// explainingKeys open the glossary and the program's page. Those speak of a planted setting,
// so the screens that come before the explorer's, such as a user's file, have neither.
func (s *shell) explainingKeys() widget.Keys {
	if s.explorer == nil || s.front < s.home {
		return nil
	}
	return widget.Keys{
		{On: "i", Label: "i", Brief: "terms", Help: "explain the terms on screen, with today's numbers", Do: s.explainTerms},
		{
			On: "I", Label: "I", Help: "state the program, and what W and Y are",
			Do: func() { s.turnHelp(glossary.ProgramTitle, glossary.Program(s.today())) },
		},
	}
}

func (s *shell) today() model.Setting {
	if setting, staged := s.scene(); staged {
		return setting
	}
	return s.explorer.Setting()
}

func (s *shell) explainTerms() {
	screen := draw.NewCanvas(draw.Theme{}, s.size.Width, max(s.size.Height-2, minHeight-2))
	s.screen().Draw(screen)
	text := []draw.Line{{draw.Muted.Text("Press "), draw.Accent.Text("I"), draw.Muted.Text(" for the program, and what W and Y are.")}}
	for _, term := range glossary.On(screen.String(), s.today()) {
		text = append(text, nil, draw.Line{(draw.Accent | draw.Bold).Text(term.Name + ": "), draw.Plain.Text(term.Meaning)})
	}
	s.turnHelp("Terms on this screen", text)
}
