---- MODULE Stored ----
EXTENDS Integers, Sequences, TLC
CONSTANT Node
VARIABLES n, table, log, pair
Init == n = -1 /\ table = <<>> /\ log = <<>> /\ pair = <<0, "none", {}>>
Put(m) == /\ n < 2 /\ n' = n + 1
          /\ table' = (2 - n * n) :> [owner |-> m, seen |-> <<>>] @@ table
          /\ log' = Append(log, "key" :> m)
          /\ pair' = <<n, m, {m}>>
Next == \E m \in Node : Put(m)
Spec == Init /\ [][Next]_<<n, table, log, pair>>
Small == n < 2
Ends == n = 0 ~> n = 2
====
