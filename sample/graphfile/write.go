package graphfile

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/planted-explorer/planted/model"
	"github.com/planted-explorer/planted/sample"
)

// WriteGraph writes a drawn graph as CSV, with a row for each observed pair and
// snapshot: source,target,label (weight for the Gaussian model), and time, from
// 1, when there are several snapshots. Nodes are named 0 to n−1. A node with no
// observed pair is kept by a row from itself to itself. Past model.MaxNodes the
// background, such as "no edge", has no rows.
func WriteGraph(ctx context.Context, w io.Writer, g *sample.Graph) error {
	out, timed := bufio.NewWriterSize(w, 1<<16), g.Setting().Snapshots > 1
	header := "source,target,label"
	if g.Setting().Describe().Continuous {
		header = "source,target,weight"
	}
	if timed {
		header += ",time"
	}
	rows := []byte(header + "\n")
	add := func(i, j int, label model.Label, snapshot int) {
		rows = append(strconv.AppendInt(rows, int64(i), 10), ',')
		rows = append(strconv.AppendInt(rows, int64(j), 10), ',')
		rows = strconv.AppendFloat(rows, float64(label), 'f', -1, 64)
		if timed {
			rows = strconv.AppendInt(append(rows, ','), int64(snapshot+1), 10)
		}
		rows = append(rows, '\n')
	}
	seen := make([]bool, g.Nodes())
	var labels []model.Label
	background, later := model.Unobserved(), laterNodes(g.Nodes())
	if g.Nodes() > model.MaxNodes {
		listed, err := g.Listed(ctx)
		if err != nil {
			return err
		}
		background, later = g.Setting().Background().Common, laterListed(listed)
	}
	for i := range seen {
		if err := ctx.Err(); err != nil {
			return err
		}
		for _, node := range later(i) {
			j := int(node)
			labels = g.Labels(labels[:0], i, j)
			for snapshot, label := range labels {
				if label.Observed() && label != background {
					add(i, j, label, snapshot)
					seen[i], seen[j] = true, true
				}
			}
		}
		if !seen[i] {
			add(i, i, 0, 0)
		}
		if _, err := out.Write(rows); err != nil {
			return err
		}
		rows = rows[:0]
	}
	return out.Flush()
}

// laterNodes returns a function that lists the nodes after one.
func laterNodes(n int) func(i int) []uint32 {
	nodes := make([]uint32, n)
	for i := range nodes {
		nodes[i] = uint32(i)
	}
	return func(i int) []uint32 { return nodes[i+1:] }
}

// laterListed is laterNodes for the listed pairs alone.
func laterListed(listed sample.Pairs) func(i int) []uint32 {
	return func(i int) []uint32 {
		first, _ := slices.BinarySearch(listed.Of(i), uint32(i))
		return listed.Of(i)[first:]
	}
}

// WriteTruth writes a drawn graph's clusters as CSV: node,cluster.
func WriteTruth(w io.Writer, g *sample.Graph) error {
	names := make([]string, g.Nodes())
	for i := range names {
		names[i] = strconv.Itoa(i)
	}
	return WriteClusters(w, names, g.Truth())
}

// WriteClusters writes each node's cluster as CSV: node,cluster. A name that a
// spreadsheet would run as a formula gets a leading apostrophe, and control
// characters are spelt out. ReadTruth matches such names to their nodes again.
func WriteClusters(w io.Writer, names []string, clusters []int) error {
	out := bufio.NewWriter(w)
	fmt.Fprintln(out, "node,cluster")
	for i, name := range names {
		fmt.Fprintf(out, "%s,%d\n", NameField(name), clusters[i])
	}
	return out.Flush()
}

// NameField returns a node's name as WriteClusters writes it, for the first field of a row of CSV.
func NameField(name string) string {
	name = inert(name)
	// Some spreadsheets part fields at semicolons, and readers skip comments.
	if strings.ContainsAny(name, `",;`) || isComment(name) {
		return `"` + strings.ReplaceAll(name, `"`, `""`) + `"`
	}
	return name
}

// inert returns a name as it is safe to put in a spreadsheet's cell.
func inert(name string) string {
	if !isPlainASCII(name) {
		name = sample.Printable(name)
	}
	if name == "" || !strings.Contains("=+-@", name[:1]) {
		return name
	}
	if _, number := plainNumber(name); number {
		return name
	}
	return "'" + name
}

// WriteMatrix writes a bare comma-separated n×n matrix, each entry in the
// fewest digits that read back exactly.
func WriteMatrix(w io.Writer, n int, at func(i, j int) float64) error {
	return WriteRectangle(w, n, n, at)
}
