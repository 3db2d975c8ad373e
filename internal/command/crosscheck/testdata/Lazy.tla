---- MODULE Lazy ----
EXTENDS Naturals
VARIABLES n, s, f
Init == n = 0 /\ s = <<0, {1} \cup (2..3)>> /\ f = [i \in {3, 4} |-> i]
Forms == <<SUBSET (1..2), {1} \X (2..3) \X {"a"}, [a : {1, 2}, b : BOOLEAN], [{1, 2} -> {0}], (1..4) \ (2..3), (1..3) \cap (2..5),
           UNION {1..2, 2..3}, {i \in 1..4 : i > 2}, ((1..2) \cup (5..6)) \ (2..5), SUBSET ((1..1) \X (1..1)), {}>>
Next == n < 11 /\ n' = n + 1 /\ s' = <<n + 1, Forms[n + 1]>> /\ f' = IF n = 2 THEN [i \in 1..2 |-> SUBSET {i}] ELSE f
Short == n < 11
====
