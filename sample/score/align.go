package score

import (
	"maps"
	"math"
	"slices"
)

// Align renumbers the found clusters after the true ones, matched one to one so
// that as many nodes as possible agree. A found cluster with no match gets a
// number above all the true ones.
func Align(found, truth []int) []int {
	if len(found) == 0 {
		return nil
	}
	t := tabulate(found, truth)
	rows, columns := slices.Sorted(maps.Keys(t.found)), slices.Sorted(maps.Keys(t.truth))
	overlaps := make([][]overlap, len(rows))
	for key, count := range t.both {
		row, _ := slices.BinarySearch(rows, key[0])
		column, _ := slices.BinarySearch(columns, key[1])
		overlaps[row] = append(overlaps[row], overlap{column, count})
	}
	names, spare := map[int]int{}, columns[len(columns)-1]
	for row, column := range match(overlaps, len(columns)) {
		if column < len(columns) {
			names[rows[row]] = columns[column]
		} else {
			spare++
			names[rows[row]] = spare
		}
	}
	aligned := make([]int, len(found))
	for i, c := range found {
		aligned[i] = names[c]
	}
	return aligned
}

// Misplaced returns the fewest nodes that must move to turn one clustering into the other.
func Misplaced(found, truth []int) []int {
	var nodes []int
	for i, c := range Align(found, truth) {
		if c != truth[i] {
			nodes = append(nodes, i)
		}
	}
	return nodes
}

type overlap struct{ column, count int }

// match returns each row's column in a matching of the greatest total overlap, by
// the Hungarian method on the overlaps that exist. Column columns+r means that row r has none.
func match(overlaps [][]overlap, columns int) []int {
	total := columns + len(overlaps)
	chosen, owner := make([]int, len(overlaps)), slices.Repeat([]int{-1}, total)
	rowPrice, columnPrice := make([]int, len(overlaps)), make([]int, total)
	distance, from, settled := slices.Repeat([]int{math.MaxInt}, total), make([]int, total), make([]bool, total)
	for start := range overlaps {
		overlaps[start] = append(overlaps[start], overlap{columns + start, 0})
		// Dijkstra's search for the cheapest chain of swaps that ends in a free column.
		var reached []int
		row, far, end := start, 0, -1
		for row >= 0 {
			for _, o := range overlaps[row] {
				if d := far - o.count - rowPrice[row] - columnPrice[o.column]; !settled[o.column] && d < distance[o.column] {
					if distance[o.column] == math.MaxInt {
						reached = append(reached, o.column)
					}
					distance[o.column], from[o.column] = d, row
				}
			}
			end, far = -1, math.MaxInt
			for _, c := range reached {
				if !settled[c] && (distance[c] < far || distance[c] == far && c < end) {
					end, far = c, distance[c]
				}
			}
			settled[end], row = true, owner[end]
		}
		rowPrice[start] += far
		for _, c := range reached {
			if settled[c] && c != end {
				rowPrice[owner[c]] += far - distance[c]
				columnPrice[c] -= far - distance[c]
			}
			distance[c], settled[c] = math.MaxInt, false
		}
		for row != start {
			row = from[end]
			owner[end], chosen[row], end = row, end, chosen[row]
		}
	}
	return chosen
}
