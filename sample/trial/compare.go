package trial

import (
	"cmp"
	"context"
	"slices"

	"github.com/planted-explorer/planted/model"
)

// MethodsFor lists the methods that can take a setting, the cheapest first.
func MethodsFor(s model.Setting) []model.Method {
	with := func(m model.Method) model.Setting {
		s.Program = m.Name
		return s
	}
	methods := slices.DeleteFunc(s.Methods(), func(m model.Method) bool { return with(m).Validate() != nil })
	slices.SortStableFunc(methods, func(a, b model.Method) int {
		first, _ := Cost(with(a))
		second, _ := Cost(with(b))
		return cmp.Compare(first, second)
	})
	return methods
}

// Compare puts the graph of a setting through all of MethodsFor, and passes on each result as it comes.
func Compare(ctx context.Context, s model.Setting, o Options, each func(*Result)) error {
	t, err := Prepare(ctx, s)
	if err != nil {
		return err
	}
	for _, m := range MethodsFor(s) {
		r, err := t.Run(ctx, m.Name, o)
		if err != nil {
			return err
		}
		each(r)
	}
	return nil
}
