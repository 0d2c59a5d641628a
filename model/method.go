package model

import (
	"fmt"
	"slices"
	"strings"
)

// Program names a method. The first two methods were convex programs, whence the name.
type Program string

// The methods.
const (
	PSD       Program = "psd"
	Nuclear   Program = "nuclear"
	KnownR    Program = "known-r"
	Penalised Program = "penalised" // for a rectangle
	Refined   Program = "refined"
	Spectral  Program = "spectral"
	Bethe     Program = "bethe"
	BP        Program = "bp"
	Genie     Program = "genie"
	// BPFromTruth shows the hard phase. It is an experiment, and Methods leaves it out.
	BPFromTruth Program = "bp-from-truth"
)

// Method describes one way to find the clusters.
type Method struct {
	Name   Program
	Told   Knowledge
	Kind   MethodKind
	Sparse bool   // it takes sparse weights, and so more than MaxNodes nodes
	About  string // what it does, in a sentence
}

// MethodKind says what a method's answer is worth.
type MethodKind int

// The kinds of method.
const (
	Convex    MethodKind = iota // a program, solved with a proved bound
	Heuristic                   // it comes with no proof
	Ceiling                     // it is told some of the truth, to show what no method can pass
)

// Knowledge is what a method is told. Each level includes those before it.
type Knowledge int

// The levels of knowledge.
const (
	ToldWeights Knowledge = iota
	ToldCount
	ToldSizes
	ToldOthers
	ToldTruth
)

func (k Knowledge) String() string {
	return [...]string{"the weights", "the weights and r", "the laws and sizes", "all other nodes", "the truth"}[k]
}

var methods = []Method{
	{PSD, ToldWeights, Convex, false, "The convex program of 2017, with Y positive semidefinite."},
	{Nuclear, ToldWeights, Convex, false, "The convex program of 2014, with a bound on Y's nuclear norm. It takes time n³."},
	{KnownR, ToldCount, Convex, false, "psd with Y ⪰ J/r: a convex program that reaches the information limit."},
	{Penalised, ToldWeights, Convex, false, "The convex program for bi-clusters, which pays η for Y's nuclear norm."},
	{Refined, ToldCount, Heuristic, false, "psd, then single nodes moved while that gains weight. A heuristic."},
	{Spectral, ToldCount, Heuristic, true, "k-means on the leading eigenvectors of the centred weights. A heuristic, which hubs mislead."},
	{Bethe, ToldCount, Heuristic, true, "k-means on the lowest eigenvectors of the Bethe Hessian. A heuristic, made for sparse graphs."},
	{BP, ToldSizes, Heuristic, true, "Belief propagation from a random start. A heuristic, believed the best of the quick methods."},
	{Genie, ToldOthers, Ceiling, true, "Each node's likeliest cluster, given every other node's true one. No method, but their ceiling."},
	{BPFromTruth, ToldTruth, Ceiling, true, "Belief propagation started at the truth. No method: it shows whether the truth would hold."},
}

// Methods lists the methods that can be compared on a square graph.
func Methods() []Method { return Setting{}.Methods() }

// Method describes the method that s names.
func (s Setting) Method() Method {
	m, _ := methodOf(s.Program)
	return m
}

func methodOf(name Program) (m Method, known bool) {
	at := slices.IndexFunc(methods, func(m Method) bool { return m.Name == name })
	if at < 0 {
		return Method{}, false
	}
	return methods[at], true
}

func (s Setting) methodNames(keep func(Method) bool) []string {
	var all []string
	for _, m := range s.Methods() {
		if keep(m) {
			all = append(all, string(m.Name))
		}
	}
	return all
}

func anyMethod(Method) bool { return true }

// methodParam is --method, or --program, which means the same.
func methodParam(p Param) Param {
	p.choices = func(s Setting) []string {
		return s.methodNames(func(m Method) bool { return m.Sparse || s.N() <= MaxNodes })
	}
	p.explain = func(name string) string { return Setting{Program: Program(name)}.Method().About }
	p.get = func(s Setting) string { return string(s.Program) }
	p.set = func(s Setting, text string) (Setting, error) {
		m, known := methodOf(Program(strings.ToLower(text)))
		if !known {
			return s, fmt.Errorf("choose from %s", s.methodWords())
		}
		s.Program = m.Name
		return s, nil
	}
	return p
}
