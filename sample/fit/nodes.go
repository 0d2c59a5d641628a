package fit

import (
	"slices"

	"github.com/planted-explorer/planted/sample"
)

// isLink reports whether a listing ties its nodes, as a fit reads it.
func (k Kind) isLink(l sample.Link) bool {
	return l.Observed() && (l.Value != 0 || !k.countsLinks())
}

// largestComponent returns the largest part that links hold together, and the index in g of each of its nodes.
func largestComponent(g *sample.Network, o Options) (*sample.Network, []int) {
	parent := make([]int32, g.Nodes())
	for i := range parent {
		parent[i] = int32(i)
	}
	root := func(i int32) int32 {
		for parent[i] != i {
			parent[i] = parent[parent[i]]
			i = parent[i]
		}
		return i
	}
	for l := range g.Links() {
		if o.Kind.isLink(l) || o.Distances && l.Observed() {
			a, b := root(int32(l.I)), root(int32(l.J))
			parent[max(a, b)] = min(a, b)
		}
	}
	sizes := make([]int, g.Nodes())
	for i := range parent {
		sizes[root(int32(i))]++
	}
	largest := int32(slices.Index(sizes, slices.Max(sizes)))
	return g.Among(func(i int) bool { return root(int32(i)) == largest })
}

// findLinked sorts the nodes to be clustered into those with a link among them and those without.
func (f *fitter) findLinked() {
	place, hasLink := places(f.Nodes, f.graph.Nodes()), make([]bool, f.graph.Nodes())
	for l := range f.graph.Links() {
		if f.Options.Kind.isLink(l) && place[l.I] >= 0 && place[l.J] >= 0 {
			hasLink[l.I], hasLink[l.J] = true, true
		}
	}
	for k, node := range f.Nodes {
		if hasLink[node] {
			f.linked = append(f.linked, node)
		} else {
			f.Unlinked = append(f.Unlinked, k)
		}
	}
}

// inNetwork spreads the linked nodes' clusters over the network. The other nodes get −1.
func (r *Result) inNetwork(clusters []int32) []int32 {
	all := slices.Repeat([]int32{-1}, r.Network.Nodes())
	for k, node := range r.linked {
		all[node] = clusters[k]
	}
	return all
}

// ofLinked picks the linked nodes' clusters out of those of Nodes.
func (r *Result) ofLinked(clusters []int) []int32 {
	place, picked := places(r.Nodes, r.Network.Nodes()), make([]int32, len(r.linked))
	for k, node := range r.linked {
		picked[k] = int32(clusters[place[node]])
	}
	return picked
}

// setClusters completes a clustering of the linked nodes. Each of the others stands
// alone, after all the clusters, unless that would pass the number asked for: then it joins the largest.
func (f *fitter) setClusters(ofLinked []int32) {
	ranked := bySize(ofLinked)
	place, count := places(f.linked, f.graph.Nodes()), slices.Max(ranked)+1
	f.Clusters = make([]int, len(f.Nodes))
	for k, node := range f.Nodes {
		if place[node] >= 0 {
			f.Clusters[k] = ranked[place[node]]
		} else if f.Options.Clusters == 0 || count < f.Options.Clusters {
			f.Clusters[k] = count
			count++
		}
	}
}

// bySize renumbers clusters from the largest down, equals in order of their first nodes.
func bySize[T int | int32](clusters []T) []int {
	sizes := sizesOf(clusters)
	var order []T
	seen := make([]bool, len(sizes))
	for _, c := range clusters {
		if !seen[c] {
			seen[c], order = true, append(order, c)
		}
	}
	slices.SortStableFunc(order, func(a, b T) int { return sizes[b] - sizes[a] })
	rank := make([]int, len(sizes))
	for place, c := range order {
		rank[c] = place
	}
	renumbered := make([]int, len(clusters))
	for i, c := range clusters {
		renumbered[i] = rank[c]
	}
	return renumbered
}

func sizesOf[T int | int32](clusters []T) []int {
	sizes := make([]int, slices.Max(clusters)+1)
	for _, c := range clusters {
		sizes[c]++
	}
	return sizes
}
