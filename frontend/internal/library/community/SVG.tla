---- MODULE SVG ----
\* An element is a record of its tag, its attributes, the elements inside it and its text.
LOCAL INSTANCE SequencesExt

SVGElem(tag, attributes, inside, text) == [name |-> tag, attrs |-> attributes, children |-> inside, innerText |-> text]

LOCAL Shape(tag, numbers, attributes, text) == SVGElem(tag, [key \in DOMAIN numbers |-> ToString(numbers[key])] @@ attributes, <<>>, text)
Line(x1, y1, x2, y2, attributes) == Shape("line", [x1 |-> x1, y1 |-> y1, x2 |-> x2, y2 |-> y2], attributes, "")
Circle(x, y, radius, attributes) == Shape("circle", [cx |-> x, cy |-> y, r |-> radius], attributes, "")
Rect(x, y, w, h, attributes) == Shape("rect", [x |-> x, y |-> y, width |-> w, height |-> h], attributes, "")
Text(x, y, text, attributes) == Shape("text", [x |-> x, y |-> y], attributes, text)
Image(x, y, w, h, link, attributes) == Shape("image", [x |-> x, y |-> y, width |-> w, height |-> h], "xlink:href" :> link @@ attributes, "")
Group(inside, attributes) == SVGElem("g", attributes, inside, "")
Svg(inside, attributes) == SVGElem("svg", attributes, inside, "")
SVGDoc(content, x, y, w, h, attributes) ==
    LET box == FoldLeft(LAMBDA text, n : text \o " " \o ToString(n), ToString(x), <<y, w, h>>)
    IN  Svg(<<content>>, "xmlns:xlink" :> "http://www.w3.org/1999/xlink" @@ [xmlns |-> "http://www.w3.org/2000/svg", viewBox |-> box] @@ attributes)

RECURSIVE SVGElemToString(_)
SVGElemToString(element) ==
    LET Attribute(key, text) == text \o " " \o ReplaceAllSubSeqs("-", "_", key) \o "='" \o element.attrs[key] \o "'"
    IN  "<" \o element.name \o FoldSet(Attribute, "", DOMAIN element.attrs) \o ">"
        \o ReplaceAllSubSeqs("&gt;&gt;", ">>", ReplaceAllSubSeqs("&lt;&lt;", "<<", element.innerText))
        \o FoldFunction(LAMBDA child, text : text \o SVGElemToString(child), "", element.children)
        \o "</" \o element.name \o ">"

\* Coordinates are rounded towards 0.
PointOnLine(from, to, parts) ==
    LET Along(a, b) == LET scaled == a * (parts - 1) + b IN IF scaled < 0 THEN -((-scaled) \div parts) ELSE scaled \div parts
    IN  [x |-> Along(from.x, to.x), y |-> Along(from.y, to.y)]

\* These need floating-point numbers, or write a file.
NodeOfRingNetwork(x, y, radius, node, count) == Unavailable
NodesOfDirectedMultiGraph(nodes, edges, options) == Unavailable
SVGSerialize(svg, prefix, frame) == Unavailable
====
