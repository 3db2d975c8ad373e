---- MODULE GraphFacts ----
EXTENDS Integers, FiniteSets, Relation
D == INSTANCE Graphs
U == INSTANCE UndirectedGraphs

Succ == [m, n \in 1..3 |-> n = m + 1]
ASSUME TransitiveClosure(Succ, 1..3) = [m, n \in 1..3 |-> m < n]
ASSUME ReflexiveTransitiveClosure(Succ, 1..3) = [m, n \in 1..3 |-> m <= n] /\ ~IsConnected(Succ, 1..3)
ASSUME IsIrreflexive(Succ, 1..3) /\ IsAsymmetric(Succ, 1..3) /\ ~IsTransitive(Succ, 1..3) /\ ~IsSymmetric(Succ, 1..3)
ASSUME IsTotallyOrderedUnder(<=, 1..3) /\ ~IsTotallyOrderedUnder(<, 1..3) /\ IsStrictlyTotallyOrderedUnder(<, 1..3)
ASSUME IsPartiallyOrderedUnder(\subseteq, SUBSET {1, 2}) /\ ~IsTotallyOrderedUnder(\subseteq, SUBSET {1, 2})

Chain == [node |-> 1..3, edge |-> {<<1, 2>>, <<2, 3>>}]
ASSUME D!IsDirectedGraph(Chain) /\ ~D!IsUndirectedGraph(Chain) /\ D!Transpose(Chain).edge = {<<2, 1>>, <<3, 2>>}
ASSUME Cardinality(D!DirectedSubgraph(Chain)) = 13 /\ Cardinality(D!UndirectedSubgraph(Chain)) = 8
ASSUME D!SimplePath(Chain) = {<<1>>, <<2>>, <<3>>, <<1, 2>>, <<2, 3>>, <<1, 2, 3>>} /\ <<1, 2>> \in D!Path(Chain)
ASSUME D!AreConnectedIn(1, 3, Chain) /\ ~D!AreConnectedIn(3, 1, Chain) /\ ~D!IsStronglyConnected(Chain)
ASSUME D!IsTreeWithRoot(Chain, 3) /\ ~D!IsTreeWithRoot(Chain, 1) /\ D!ConnectionsIn(Chain)[2, 2]

Split == [node |-> 1..3, edge |-> {{1, 2}, {3}}]
ASSUME U!IsUndirectedGraph(Split) /\ ~U!IsLoopFreeUndirectedGraph(Split) /\ U!ConnectedComponents(Split) = {{1, 2}, {3}}
ASSUME U!AreConnectedIn(2, 1, Split) /\ ~U!IsStronglyConnected(Split) /\ Cardinality(U!SimplePath(Split)) = 5
====
