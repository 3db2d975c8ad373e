---- MODULE HTML ----
\* Pieces of a page, as strings. Nothing is escaped.
LOCAL INSTANCE SequencesExt

\* Empty parts at the start get no separator.
LOCAL Joined(parts, separator) == FoldLeft(LAMBDA text, part : text \o (IF text = "" THEN "" ELSE separator) \o part, "", parts)
LOCAL Lines(parts) == Joined(parts, "\n")
LOCAL Block(opening, inside, closing) == Lines(<<opening, Lines(inside), closing>>)
LOCAL Quoted(text) == "\"" \o text \o "\""
LOCAL Is(attribute, text) == " " \o attribute \o "=" \o Quoted(text)

HTMLFill(template, pairs) == FoldLeft(LAMBDA text, pair : ReplaceFirstSubSeq(pair[2], pair[1], text), template, pairs)
HTMLNewLine == "<br>"

\* Style
HTMLAttribute(property, setting) == property \o ": " \o setting \o ";"
HTMLClass(selector, declarations) == Block(selector \o " {", declarations, "}")
HTMLSize(w, h) == HTMLAttribute("width", w) \o " " \o HTMLAttribute("height", h)
HTMLFlexCenterAttributes == "display: flex;\nalign-items: center;\njustify-content: center;"
HTMLDefaultStyle ==
    ".default_grid {\ndisplay: grid;\n}\n.default_box {\nborder: 1px solid black;\n}\n.default_circle {\nborder-radius: 50%;\n}"
HTMLStyleSheet(rules) == Block("<style" \o Is("type", "text/css") \o ">\n" \o HTMLDefaultStyle, rules, "</style>")

\* Structure
HTMLDocument(head, body, scripts) == Block(Lines(<<"<!DOCTYPE html>\n<html>", head, body>>), scripts, "</html>")
HTMLHeader(title, links, rules) ==
    Block("<head>\n<meta" \o Is("charset", "UTF-8") \o ">\n<title>" \o title \o "</title>", links, HTMLStyleSheet(rules) \o "\n</head>")
HTMLLink(target, relation) == "<link" \o Is("href", target) \o Is("rel", relation) \o "/>"
HTMLBody(content) == Block("<body>", <<content>>, "</body>")
HTMLText(id, text) == Block("<span" \o Is("id", id) \o ">", <<text>>, "</span>")
HTMLSVG(id, box, size, drawing) == Block("<svg" \o Is("id", id) \o Is("viewBox", box) \o Is("style", size) \o ">", <<drawing>>, "</svg>")
LOCAL Division(id, attributes, inside) == Block("<div" \o Is("id", id) \o attributes \o ">", inside, "</div>")
HTMLFrame(id, inside) == Division(id, "", inside)
HTMLGridContainer(id, classes, inside) == Division(id, Is("class", "default_grid " \o Joined(classes, " ")), inside)
HTMLBox(id, classes, size, inside) == Division(id, Is("class", "default_box " \o Joined(classes, " ")) \o Is("style", size), inside)
HTMLCircle(id, classes, size, inside) == HTMLBox(id, Cons("default_circle", classes), size, inside)

\* Scripts
HTMLScript(statements) == Block("<script>", statements, "</script>")
HTMLScriptFile(source) == "<script" \o Is("src", source) \o "></script>"
LOCAL ById(id) == "document.getElementById(" \o Quoted(id) \o ")"
HTMLJSLineElems(from, to) == ById(from) \o ", " \o ById(to)
LOCAL Arrow(from, to, colour, options) == "new LeaderLine(" \o HTMLJSLineElems(from, to) \o ", {color: '" \o colour \o "', size: " \o options \o "})"
HTMLJSLine(from, to, colour, size) == Arrow(from, to, colour, size)
HTMLJSLineDash(from, to, colour, size) == Arrow(from, to, colour, size \o ", dash: true")
HTMLJSKeyListener(statements) == Block("window.onkeyup = function(event) {\nlet key = event.key.toUpperCase();", statements, "}")
HTMLJSNavigationKey(key, target) == Block("if(key == '" \o key \o "'){", <<"window.location.replace(" \o Quoted(target) \o ");">>, "}")
====
