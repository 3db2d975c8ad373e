---- MODULE Pair ----
EXTENDS Naturals, TLC
CONSTANT Node
VARIABLES up, seen
Init == up = {} /\ seen = [n \in Node |-> <<>>]
Start(n) == n \notin up /\ up' = up \cup {n} /\ seen' = [seen EXCEPT ![n] = <<[others |-> up]>>]
Next == \E n \in Node : Start(n)
Spec == Init /\ [][Next]_<<up, seen>>
Nodes == Permutations(Node)
Typed == up \subseteq Node
NotAll == up # Node
Starts == <>(up # {})
====
