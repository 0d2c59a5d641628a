package graphfile

import (
	"errors"
	"strings"
)

// readDictionaries reads the rows that networkx writes: 0 1 {'weight': 2}.
func readDictionaries(b *builder, t *table) error {
	edges := newEdgeTable()
	t.lines.reuseBlocks()
	err := t.each(func(r row) error {
		if err := checkWidth(r, 2, 3); err != nil {
			return err
		}
		edges.add(r.line, r.fields[0], r.fields[1])
		if len(r.fields) == 2 {
			return nil
		}
		if !isDictionary(r.fields[2]) {
			return errorAt(r.line, "%s is not a dictionary like those before it", quote(r.fields[2]))
		}
		if err := eachEntry(r.fields[2], edges.set); err != nil {
			return errorAt(r.line, "%s: %w", quote(r.fields[2]), err)
		}
		return nil
	})
	if err != nil {
		return err
	}
	return b.addEdges(edges)
}

// eachEntry gives visit each key of a Python dictionary, and its value without
// quotes or the type that NumPy wraps it in.
func eachEntry(dictionary string, visit func(name, value string)) error {
	for rest := dictionary[1 : len(dictionary)-1]; rest != ""; {
		var name, value string
		name, rest = cutLiteral(rest, ':')
		value, rest = cutLiteral(rest, ',')
		if value == "" {
			return errors.New("a key has no value")
		}
		if strings.HasPrefix(value, "np.") {
			_, value, _ = strings.Cut(strings.TrimSuffix(value, ")"), "(")
		}
		if value != "None" {
			visit(unquoted(name), unquoted(value))
		}
	}
	return nil
}

// cutLiteral cuts text at the first end that is outside all quotes and brackets.
func cutLiteral(text string, end byte) (literal, rest string) {
	depth, quote := 0, byte(0)
	for k := 0; k < len(text); k++ {
		switch c := text[k]; {
		case quote != 0 && c == '\\':
			k++
		case quote != 0 && c == quote:
			quote = 0
		case quote != 0:
		case c == '\'' || c == '"':
			quote = c
		case c == '(' || c == '[' || c == '{':
			depth++
		case c == ')' || c == ']' || c == '}':
			depth--
		case c == end && depth == 0:
			return strings.TrimSpace(text[:k]), text[k+1:]
		}
	}
	return strings.TrimSpace(text), ""
}

func unquoted(literal string) string {
	if last := len(literal) - 1; last > 0 && (literal[0] == '\'' || literal[0] == '"') && literal[last] == literal[0] {
		return literal[1:last]
	}
	return literal
}
