---- MODULE UndirectedGraphs ----
\* A graph is a record of a set `node` and a set `edge` of sets of one or two nodes.
LOCAL Directed == INSTANCE Graphs
LOCAL BothWays(G) == [node |-> G.node, edge |-> {<<a, b>> \in G.node \X G.node : {a, b} \in G.edge}]

IsUndirectedGraph(G) == DOMAIN G = {"node", "edge"} /\ \A e \in G.edge : e \subseteq G.node /\ Cardinality(e) \in 1..2
IsLoopFreeUndirectedGraph(G) == IsUndirectedGraph(G) /\ \A e \in G.edge : Cardinality(e) = 2
UndirectedSubgraph(G) == UNION {[node : {N}, edge : SUBSET {e \in G.edge : e \subseteq N}] : N \in SUBSET G.node}

Path(G) == Directed!Path(BothWays(G))
SimplePath(G) == Directed!SimplePath(BothWays(G))

ConnectedComponents(G) ==
    LET C == Directed!ConnectionsIn(BothWays(G)) IN {{b \in G.node : C[a, b]} : a \in G.node}
AreConnectedIn(a, b, G) == Directed!AreConnectedIn(a, b, BothWays(G))
IsStronglyConnected(G) == G.node # {} /\ Directed!IsStronglyConnected(BothWays(G))
UndirectedGraphs(S) == [node : {S}, edge : SUBSET {{a, b} : a, b \in S}]
====
