package drawing

import (
	"cmp"
	"slices"

	"github.com/fathom/fathom/internal/report"
	"github.com/fathom/fathom/internal/result"
)

// The drawing is layered (Sugiyama, Tagawa and Toda, 1981). An edge has a box of its own in every
// row that it crosses, and its label is in one of them, so no text can cover other text.

const (
	characterWidth = 7.9 // of a monospace font at fontSize
	fontSize       = 13
	lineHeight     = 17.0
	padding        = 10.0
	columnGap      = 18.0
	rowGap         = 34.0
	orderingSweeps = 8
)

// box is a node, a label, or a bend of an edge. Its x and y are those of its centre.
type box struct {
	lines               []string
	x, y, width, height float64
	above, below        []*box
}

// route is an edge's boxes from the top down, with its two nodes.
type route struct {
	boxes  []*box
	upward bool
}

type drawing struct {
	nodes         []*box
	routes        []route
	rows          [][]*box
	width, height float64
}

func layOut(c result.Chart) *drawing {
	d, rows := &drawing{}, nodeRows(c)
	for i, node := range c.Nodes {
		b := d.add(rows[i], node.Value)
		b.width, b.height = b.width+2*padding, b.height+padding
		d.nodes = append(d.nodes, b)
	}
	for _, edge := range c.Edges {
		top, bottom := min(edge.From, edge.To), max(edge.From, edge.To)
		r := route{boxes: []*box{d.nodes[top], d.add(rows[top]+1, edge.Actions...)}, upward: edge.From > edge.To}
		for row := rows[top] + 2; row < rows[bottom]; row++ {
			r.boxes = append(r.boxes, d.add(row))
		}
		r.boxes = append(r.boxes, d.nodes[bottom])
		for i, lower := range r.boxes[1:] {
			r.boxes[i].below, lower.above = append(r.boxes[i].below, lower), append(lower.above, r.boxes[i])
		}
		d.routes = append(d.routes, r)
	}
	d.order()
	d.frame()
	return d
}

// nodeRows puts each node under all of its earlier neighbours, with a row between for labels.
func nodeRows(c result.Chart) []int {
	rows := make([]int, len(c.Nodes))
	for node := range rows {
		for _, edge := range c.Edges {
			if max(edge.From, edge.To) == node {
				rows[node] = max(rows[node], rows[min(edge.From, edge.To)]+2)
			}
		}
	}
	return rows
}

func (d *drawing) add(row int, lines ...string) *box {
	b := &box{height: lineHeight * float64(len(lines))}
	for _, line := range lines {
		line = report.Printable(line)
		b.lines, b.width = append(b.lines, line), max(b.width, characterWidth*float64(report.Cells(line)))
	}
	for len(d.rows) <= row {
		d.rows = append(d.rows, nil)
	}
	d.rows[row] = append(d.rows[row], b)
	return b
}

// order sweeps down and up, moving each box towards the mean of its neighbours in the row before.
func (d *drawing) order() {
	for range orderingSweeps {
		for _, row := range slices.Backward(d.rows) {
			place(row, func(b *box) []*box { return b.below })
		}
		for _, row := range d.rows {
			place(row, func(b *box) []*box { return b.above })
		}
	}
}

func place(row []*box, neighbours func(*box) []*box) {
	for _, b := range row {
		if near := neighbours(b); len(near) > 0 {
			b.x = 0
			for _, other := range near {
				b.x += other.x / float64(len(near))
			}
		}
	}
	slices.SortStableFunc(row, func(a, b *box) int { return cmp.Compare(a.x, b.x) })
	drift := 0.0
	for i := 1; i < len(row); i++ {
		free := max(row[i].x, row[i-1].x+(row[i-1].width+row[i].width)/2+columnGap)
		drift, row[i].x = drift+free-row[i].x, free
	}
	for _, b := range row {
		b.x -= drift / float64(len(row))
	}
}

// frame moves everything into view, and gives each row its height.
func (d *drawing) frame() {
	all := slices.Concat(d.rows...)
	left := 0.0
	for i, b := range all {
		if edge := b.x - b.width/2; i == 0 || edge < left {
			left = edge
		}
	}
	for _, b := range all {
		b.x += rowGap - left
		d.width = max(d.width, b.x+b.width/2+rowGap)
	}
	d.height = padding
	for _, row := range d.rows {
		tallest := 0.0
		for _, b := range row {
			tallest = max(tallest, b.height)
		}
		for _, b := range row {
			if b.y = d.height + tallest/2; !slices.Contains(d.nodes, b) {
				b.height = tallest
			}
		}
		d.height += tallest + rowGap
	}
}
