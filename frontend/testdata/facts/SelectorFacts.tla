---- MODULE SelectorFacts ----
EXTENDS Naturals
Twice(F(_, _), n) == F(n, n)

Parts(k) == /\ \A i \in {k}, j \in 1..2 : inner(i, j) :: i * j > k
            /\ CASE k = 1 -> [low |-> 10, high |-> 20] [] OTHER -> 30
            /\ LET Scaled(m) == m * k IN Scaled(2)
            /\ [<<k, 5>> EXCEPT ![1] = 0]
ASSUME Parts(3)!1!1 = {3} /\ Parts(3)!1!2 = 1..2 /\ Parts(3)!1!(4, 5)!<< = 20 /\ Parts(3)!inner(2, 2)
ASSUME Parts(1)!2!1!1 /\ Parts(1)!2!1!2!2 = 20 /\ Parts(1)!2!2!2 = 30
ASSUME Parts(3)!3!Scaled(7) = 21 /\ Parts(3)!3!1 = 6 /\ Parts(3)!4!1 = <<3, 5>>

Sums(k) == {i + k : i \in {}}
ASSUME Twice(Sums!@, 4) = 8
ASSUME \A k \in {2} : LET Pair(m) == <<k, m + k>> IN Pair(5)!2 = 7

---- MODULE Offset ----
CONSTANT By
Plus(n) == n + By
====
At(k) == INSTANCE Offset WITH By <- k
Applied == At(1)!Plus(2)
ASSUME Applied!1 = 1 /\ Applied!2 = 2
====
