package model_test

import (
	"math"
	"testing"

	"github.com/planted-explorer/planted/model"
)

func TestEveryModelAndParameterHasItsWords(t *testing.T) {
	kind, _ := model.Lookup("model")
	for _, name := range kind.Choices(model.Default()) {
		s, _ := kind.Set(model.Default(), name)
		d := s.Describe()
		if d.All.Title == "" || d.One.Unit+d.One.Low == "" || !math.IsNaN(d.One.Of([]model.Label{model.Unobserved()})) {
			t.Errorf("%s: %+v", name, d)
		}
		for _, p := range model.Params() {
			for _, entry := range p.Entries(s) {
				if w := entry.Words(s); w.Symbol == "" || w.About == "" || len(w.Hint) > 6 {
					t.Errorf("%s, %s: %+v", name, entry.Name, w)
				}
			}
			for _, choice := range p.Choices(s) {
				if p.Explain(choice) == "" {
					t.Errorf("nothing explains --%s %s", p.Name, choice)
				}
			}
		}
	}
}

func TestTheRowsOfALabelledModelAreItsLaw(t *testing.T) {
	s, _ := model.Parse(map[string]string{"model": "labels"})
	rows, outcomes := s.Describe().Rows, s.Law().Outcomes
	for i, o := range outcomes {
		if row := rows[i]; row.Mu != o.Mu || row.Nu != o.Nu || row.Weight != o.Weight {
			t.Errorf("row %+v, outcome %+v", row, o)
		}
	}
}
