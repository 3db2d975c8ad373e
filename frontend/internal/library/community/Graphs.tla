---- MODULE Graphs ----
\* A graph is a record of a set `node` and a set `edge` of pairs.
LOCAL INSTANCE Relation

IsDirectedGraph(G) == DOMAIN G = {"node", "edge"} /\ G.edge \subseteq G.node \X G.node
Transpose(G) == [node |-> G.node, edge |-> {<<to, from>> : <<from, to>> \in G.edge}]
IsUndirectedGraph(G) == IsDirectedGraph(G) /\ Transpose(G).edge = G.edge

DirectedSubgraph(G) == UNION {[node : {N}, edge : SUBSET {e \in G.edge : e \in N \X N}] : N \in SUBSET G.node}
UndirectedSubgraph(G) == {H \in DirectedSubgraph(G) : Transpose(H).edge = H.edge}

Path(G) == {p \in Seq(G.node) : Len(p) > 0 /\ \A i \in 2..Len(p) : <<p[i - 1], p[i]>> \in G.edge}
SimplePath(G) ==
    LET Longer(p) == {Append(p, n) : n \in {m \in G.node \ {p[i] : i \in DOMAIN p} : <<p[Len(p)], m>> \in G.edge}}
    IN  FoldSet(LAMBDA round, paths : paths \cup UNION {Longer(p) : p \in paths}, {<<n>> : n \in G.node}, G.node)

ConnectionsIn(G) == ReflexiveTransitiveClosure([a, b \in G.node |-> <<a, b>> \in G.edge], G.node)
AreConnectedIn(a, b, G) == a \in G.node /\ b \in G.node /\ ConnectionsIn(G)[a, b]
IsStronglyConnected(G) == IsConnected([a, b \in G.node |-> <<a, b>> \in G.edge], G.node)

\* The edges of a tree lead towards its root.
IsTreeWithRoot(G, root) ==
    /\ IsDirectedGraph(G)
    /\ \A n \in G.node : Cardinality({e \in G.edge : e[1] = n}) = IF n = root THEN 0 ELSE 1
    /\ \A n \in G.node : AreConnectedIn(n, root, G)
====
