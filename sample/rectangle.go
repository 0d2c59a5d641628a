package sample

// Rows returns how many of the nodes are the rows of a rectangle, or 0 if the graph is not one. The columns follow them.
func (g *Graph) Rows() int { return g.rows }

// IsPair reports whether two nodes can be observed together: they differ, and in a rectangle are a row and a column.
func (g *Graph) IsPair(i, j int) bool {
	if g.rows > 0 {
		return i < g.rows != (j < g.rows)
	}
	return i != j
}
