---- MODULE GraphViz ----
DotDiGraph(G, NodeLabel(_), EdgeLabel(_)) == Unavailable
====
