---- MODULE Door ----
EXTENDS Naturals
CONSTANT Guarded
VARIABLES door, visits
vars == <<door, visits>>

Init == door = "locked" /\ visits = 0

\* Somebody turns the key.
Unlock == door = "locked" /\ door' = "shut" /\ UNCHANGED visits
Open == door = "shut" /\ door' = "open" /\ UNCHANGED visits
Enter(n) == /\ door = "open"
            /\ Guarded => visits + n <= 1
            /\ visits < 2
            /\ visits' = visits + n
            /\ door' = "locked"
Slam == door = "open" /\ door' = "shut" /\ UNCHANGED visits

Next == Unlock \/ Open \/ Slam \/ \E n \in {1} : Enter(n)
Spec == Init /\ [][Next]_vars /\ WF_vars(Next)

TypeOK == door \in {"locked", "shut", "open"} /\ visits \in 0..2
Once == visits <= 1
Visited == <>(visits > 0)
====
