---- MODULE Graphs ----
\* A graph is a record of a set `node` and a set `edge` of pairs.
EXTENDS SequencesExt, Relation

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
    /\ root \in G.node
    /\ \A n \in G.node : Cardinality({e \in G.edge : e[1] = n}) = IF n = root THEN 0 ELSE 1
    /\ \A n \in G.node : AreConnectedIn(n, root, G)

EmptyGraph == [node |-> {}, edge |-> {}]
Graphs(S) == [node : {S}, edge : SUBSET (S \X S)]
GraphUnion(G, H) == [part \in {"node", "edge"} |-> G[part] \cup H[part]]
IsBipartiteWithPartitions(G, Left, Right) ==
    /\ \A n \in Left : n \notin Right
    /\ G.node \subseteq Left \cup Right
    /\ G.edge \subseteq (Left \X Right) \cup (Right \X Left)

AllSuccessors(G, S) == {to \in G.node : \E from \in S : <<from, to>> \in G.edge}
AllPredecessors(G, S) == {from \in G.node : \E to \in S : <<from, to>> \in G.edge}
Successors(G, n) == AllSuccessors(G, {n})
Predecessors(G, n) == AllPredecessors(G, {n})
OutDegree(G, n) == Cardinality(Successors(G, n))
InDegree(G, n) == Cardinality(Predecessors(G, n))
Leaves(G) == G.node \ AllPredecessors(G, G.node)
Roots(G) == G.node \ AllSuccessors(G, G.node)

\* The pairs that a path of at least one edge joins.
LOCAL Reach(G) == TransitiveClosure([a, b \in G.node |-> <<a, b>> \in G.edge], G.node)
Descendants(G, n) == LET R == Reach(G) IN {to \in G.node : R[n, to]}
Ancestors(G, n) == LET R == Reach(G) IN {from \in G.node : R[from, n]}
HasCycle(G) == LET R == Reach(G) IN \E n \in G.node : R[n, n]
IsDag(G) == IsDirectedGraph(G) /\ ~HasCycle(G)
====
