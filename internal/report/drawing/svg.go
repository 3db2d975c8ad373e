package drawing

import (
	"cmp"
	"fmt"
	"html"
	"html/template"
	"slices"
	"strings"

	"github.com/fathom/fathom/internal/result"
)

// The colours are the page's, if there is a page.
const svgStyle = `<style>
.chart text { fill: var(--ink, #1c2430); text-anchor: middle; dominant-baseline: central; white-space: pre; }
.chart .node { fill: var(--paper, #f6f7f9); stroke: var(--blue, #1858b8); stroke-width: 1.5; }
.chart .initial { stroke-width: 4; }
.chart .label { fill: var(--card, #fff); }
.chart .edge { fill: none; stroke: var(--faint, #5d6878); stroke-width: 1.3; marker-end: url(#arrow); }
.chart marker path { fill: var(--faint, #5d6878); }
</style>
<marker id="arrow" viewBox="0 0 10 10" refX="10" refY="5" markerWidth="7" markerHeight="7" orient="auto"><path d="M0 0 10 5 0 10z"/></marker>
`

// SVG draws the chart, as a file of its own or a part of a page. Initial values have a thick border.
// An empty chart has no drawing.
func SVG(c result.Chart) template.HTML {
	if len(c.Nodes) == 0 {
		return ""
	}
	d := layOut(c)
	var svg strings.Builder
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" class="chart" role="img" aria-label="State chart" `+
		`width="%.0f" height="%.0f" font-family="monospace" font-size="%d">`+"\n%s", d.width, d.height, fontSize, svgStyle)
	for _, r := range d.routes {
		fmt.Fprintf(&svg, "<path class=\"edge\" d=\"%s\"/>\n", r.path())
	}
	for _, r := range d.routes {
		label := *r.boxes[1]
		label.height = lineHeight * float64(len(label.lines))
		label.draw(&svg, "label")
	}
	for i, node := range d.nodes {
		if c.Nodes[i].Initial {
			node.draw(&svg, "node initial")
		} else {
			node.draw(&svg, "node")
		}
	}
	return template.HTML(svg.String() + "</svg>\n")
}

func (b *box) draw(svg *strings.Builder, class string) {
	fmt.Fprintf(svg, `<rect class="%s" x="%.1f" y="%.1f" width="%.1f" height="%.1f" rx="6"/>`, class, b.x-b.width/2, b.y-b.height/2, b.width, b.height)
	for i, line := range b.lines {
		fmt.Fprintf(svg, `<text x="%.1f" y="%.1f">%s</text>`, b.x, b.y+lineHeight*(float64(i)-float64(len(b.lines)-1)/2), html.EscapeString(line))
	}
	svg.WriteString("\n")
}

type point struct{ x, y float64 }

// path runs straight through each box of the route, and curves from one to the next.
func (r route) path() string {
	last := len(r.boxes) - 1
	top, bottom := r.boxes[0], r.boxes[last]
	points := []point{{top.port(top.below, r.boxes[1]), top.y + top.height/2}}
	for _, b := range r.boxes[1:last] {
		points = append(points, point{b.x, b.y - b.height/2}, point{b.x, b.y + b.height/2})
	}
	end := point{bottom.port(bottom.above, r.boxes[last-1]), bottom.y - bottom.height/2}
	// The arrow's head needs a straight piece to sit on.
	if r.upward {
		points = append(slices.Insert(points, 1, point{points[0].x, points[0].y + padding}), end)
		slices.Reverse(points)
	} else {
		points = append(points, point{end.x, end.y - padding}, end)
	}
	path := fmt.Sprintf("M%.1f %.1f", points[0].x, points[0].y)
	for i, to := range points[1:] {
		middle := (points[i].y + to.y) / 2
		path += fmt.Sprintf("C%.1f %.1f %.1f %.1f %.1f %.1f", points[i].x, middle, to.x, middle, to.x, to.y)
	}
	return path
}

// port spreads the edges on one side of a node along it, in the order in which they come.
func (b *box) port(side []*box, neighbour *box) float64 {
	sorted := slices.SortedFunc(slices.Values(side), func(a, b *box) int { return cmp.Compare(a.x, b.x) })
	return b.x + b.width*(float64(slices.Index(sorted, neighbour)+1)/float64(len(side)+1)-0.5)
}
