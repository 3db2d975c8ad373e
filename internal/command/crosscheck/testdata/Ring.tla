---- MODULE Ring ----
EXTENDS Naturals, TLC
CONSTANT Node
VARIABLES at, seen
vars == <<at, seen>>
Init == at = 0 /\ seen = {}
Move == at' = (at + 1) % 4
Visit(n) == Move /\ seen' = seen \cup {n}
Next == (\E n \in Node : Visit(n)) \/ (Move /\ seen' = {})
Failing == Next /\ Assert(at < 2, "too far")
Spec == Init /\ [][Next]_vars /\ WF_vars(Next)
Typed == seen \subseteq Node
NotAll == seen # Node
Started == at > 0
Settles == <>[](at = 0)
Swaps == Permutations(Node)
====
