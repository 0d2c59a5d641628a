package graphfile

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// nodeSet is the nodes of a graph, or of one side of a two-mode graph, by id.
type nodeSet struct {
	index
	text     []byte   // holds the latest ids
	captions []string // the names that a format gives beside its ids, as far as any has one
	declared []bool
	ordered  bool // the file lists its nodes, in an order worth keeping
}

// bytesPerNode is about what a node takes while it is read and named.
const bytesPerNode = 100

// node returns the place of a node, adding it if it is new.
func (s *nodeSet) node(id string) (int, error) {
	if i := s.find(id); i >= 0 {
		return i, nil
	}
	if !norm.NFC.IsNormalString(id) { // é is one letter, however it is encoded
		return s.node(norm.NFC.String(id))
	}
	if s.len() == maxNodes {
		return 0, errTooMany
	}
	if s.len() == cap(s.names) {
		if err := checkMemory(bytesPerNode * int64(s.len())); err != nil {
			return 0, err
		}
	}
	s.declared = append(s.declared, false)
	// The id's own text does not last, and a million small copies would slow the collector.
	if len(s.text)+len(id) > cap(s.text) {
		s.text = make([]byte, 0, min(2*cap(s.text), 1<<16)+len(id))
	}
	s.text = append(s.text, id...)
	return s.add(view(s.text[len(s.text)-len(id):])), nil
}

// lookUp is find for an id as a file spells it.
func (s *nodeSet) lookUp(id string) int {
	if i := s.find(id); i >= 0 {
		return i
	}
	return s.find(norm.NFC.String(id))
}

// declare adds a node that the file lists in its own right.
func (s *nodeSet) declare(id, caption string) error {
	if s.lookUp(id) >= 0 {
		return fmt.Errorf("two nodes are both called %s", quote(id))
	}
	if id == "" {
		return errors.New("a node has no id")
	}
	i, err := s.node(id)
	if err != nil {
		return err
	}
	s.setCaption(i, caption)
	s.declared[i], s.ordered = true, true
	return nil
}

// declareNumbered adds n nodes, numbered from first.
func (s *nodeSet) declareNumbered(n, first int) error {
	if n > maxNodes {
		return errTooMany
	}
	for i := range n {
		if err := s.declare(strconv.Itoa(first+i), ""); err != nil {
			return err
		}
	}
	return nil
}

// numbered finds a node of a format that numbers them from 1.
func (s *nodeSet) numbered(text string) (int, error) {
	number, err := strconv.Atoi(text)
	if err != nil || number < 1 || number > s.len() {
		return 0, fmt.Errorf("%s is not a node: they are numbered from 1 to %d", quote(text), s.len())
	}
	return number - 1, nil
}

func (s *nodeSet) setCaption(i int, caption string) {
	if caption != "" {
		s.captions = extend(s.captions, i+1)
		s.captions[i] = strings.Clone(caption)
	}
}

// name returns a node's caption, or else its id.
func (s *nodeSet) name(i int) string {
	return cmp.Or(row{fields: s.captions}.at(i), s.names[i])
}

// captionsRepeat reports whether two nodes would have one name.
func (s *nodeSet) captionsRepeat() bool {
	var seen index
	for i := 0; s.captions != nil && i < s.len(); i++ {
		if seen.intern(s.name(i)) < i {
			return true
		}
	}
	return false
}

// order returns the places of the nodes in the order that they will have.
func (s *nodeSet) order() []int32 {
	if !s.ordered {
		return s.naturalOrder()
	}
	order := make([]int32, s.len())
	for i := range order {
		order[i] = int32(i)
	}
	return order
}
