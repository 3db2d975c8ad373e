---- MODULE SVG ----
\* Drawings matter only to an ALIAS, which is never evaluated.
Circle(x, y, radius, attributes) == Unavailable
Group(children, attributes) == Unavailable
Line(x1, y1, x2, y2, attributes) == Unavailable
NodeOfRingNetwork(x, y, radius, node, count) == Unavailable
NodesOfDirectedMultiGraph(nodes, edges, options) == Unavailable
PointOnLine(from, to, segment) == Unavailable
Rect(x, y, width, height, attributes) == Unavailable
SVGElemToString(element) == Unavailable
Svg(children, attributes) == Unavailable
Text(x, y, text, attributes) == Unavailable
====
