---- MODULE LibraryFacts ----
\* Graphs brings SequencesExt and the standard modules with it.
EXTENDS Graphs, Bitwise, Combinatorics, Quorum, VectorClocks, SVG, HTML

Diamond == [node |-> 1..4, edge |-> {<<1, 2>>, <<1, 3>>, <<2, 4>>, <<3, 4>>}]
Back == [node |-> {1, 4}, edge |-> {<<4, 1>>}]
ASSUME IsDag(Diamond) /\ IsDag(EmptyGraph) /\ HasCycle(GraphUnion(Diamond, Back))
ASSUME Roots(Diamond) = {1} /\ Leaves(Diamond) = {4} /\ InDegree(Diamond, 4) = 2 /\ OutDegree(Diamond, 2) = 1
ASSUME Descendants(Diamond, 2) = {4} /\ Ancestors(Diamond, 4) = 1..3 /\ AllPredecessors(Diamond, {2, 3}) = {1}
ASSUME IsBipartiteWithPartitions(Diamond, {1, 4}, {2, 3}) /\ ~IsBipartiteWithPartitions(Diamond, {1, 2}, {3, 4})
ASSUME Cardinality(Graphs({1, 2})) = 16 /\ ~IsTreeWithRoot(EmptyGraph, 1)

ASSUME ToBag(<<7, 8, 7>>) = (7 :> 2 @@ 8 :> 1) /\ BagCardinality(ToBag(<<>>)) = 0 /\ SumFunction(<<-4, 6>>) = 2
ASSUME IsSorted(<<1, 1, 2>>, <=) /\ ~IsSorted(<<1, 1, 2>>, <)

ASSUME \A k \in -1..6 : {T : T \in kSubset(k, 1..5)} = {T \in SUBSET (1..5) : k = Cardinality(T)}

ASSUME Cardinality(kSubset(2, 1..40)) = 780 /\ \A T \in kSubset(39, 1..40) : Max(T) >= 39
ASSUME {2, 4, 6} \in kSubset(3, 1..60) /\ {2, 4} \notin kSubset(3, 1..60)

ASSUME choose(33, 16) = 1166803110 /\ choose(60, 60) = 1 /\ choose(2, 3) = 0
ASSUME (1000 & 300) = 296 /\ (-2 | 1) = -1 /\ ((-1) ^^ 5) = -6 /\ ((-8) & 13) = 8
ASSUME QuorumSystem({1, 2}) = {{{1, 2}}, {{1}, {1, 2}}, {{2}, {1, 2}}}

Sent == [at |-> "p", clock |-> [p |-> 1]]
Received == [at |-> "q", clock |-> [p |-> 1, q |-> 1]]
ASSUME IsCausalOrder(<<Sent, Received>>, LAMBDA e : e.clock) /\ ~IsCausalOrder(<<Received, Sent>>, LAMBDA e : e.clock)
ASSUME CausalOrder(<<Received, Sent>>, LAMBDA e : e.clock, LAMBDA e : e.at, LAMBDA c : DOMAIN c) = <<Sent, Received>>

ASSUME SVGElemToString(Group(<<SVGElem("t", <<>>, <<>>, "<<1>>")>>, [font_size |-> "9"])) = "<g font-size='9'><t>&lt;&lt;1&gt;&gt;</t></g>"
ASSUME Circle(1, 2, 3, [r |-> "9"]).attrs = [cx |-> "1", cy |-> "2", r |-> "3"]
ASSUME PointOnLine([x |-> 10, y |-> -10], [x |-> 5, y |-> -5], 2) = [x |-> 7, y |-> -7]
ASSUME HTMLCircle("c", <<"big">>, HTMLSize("1", "2"), <<HTMLText("t", "hi")>>) =
    "<div id=\"c\" class=\"default_box default_circle big\" style=\"width: 1; height: 2;\">\n<span id=\"t\">\nhi\n</span>\n</div>"
ASSUME HTMLHeader("T", <<HTMLLink("s", "icon")>>, <<HTMLClass("p", <<>>)>>) =
    "<head>\n<meta charset=\"UTF-8\">\n<title>T</title>\n<link href=\"s\" rel=\"icon\"/>\n<style type=\"text/css\">\n"
    \o HTMLDefaultStyle \o "\np {\n\n}\n</style>\n</head>"
====
