---- MODULE OrderFacts ----
EXTENDS Naturals, Sequences
CONSTANT Ordered
First(S) == CHOOSE member \in S : TRUE
plum == [quince |-> 1]

ASSUME First({"pear", "apple"}) = "pear"
ASSUME First({"pear", "plum"}) = "plum" /\ First({"quince", "plum"}) = "plum"
ASSUME First({"b", "a"}) = "a" /\ First({"pear", "t", "s"}) = "s" /\ First({"s", "n"}) = "n"
ASSUME First(Ordered) = "zebra" /\ First({"plum", "yak"}) = "yak"
====
