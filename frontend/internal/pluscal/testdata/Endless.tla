---- MODULE Endless ----
EXTENDS Naturals
(* --fair algorithm Endless {
  variables turn = 0;
  macro reset(v) { v := 0 }
  process (Up \in {1, 2}) variables mine = self; {
    up: while (TRUE) { await turn < 3; turn := turn + mine; mine := 3 - mine }
  }
  fair process (Down = 3) {
    down: while (TRUE) { reset(turn) }
  }
} *)
\* BEGIN TRANSLATION (chksum(pcal) = "7c28162a" /\ chksum(tla) = "a8207ee2")
VARIABLES turn, mine

vars == << turn, mine >>

ProcSet == ({1, 2}) \cup {3}

Init == (* Global variables *)
        /\ turn = 0
        (* Process Up *)
        /\ mine = [self \in {1, 2} |-> self]

Up(self) == /\ turn < 3
            /\ turn' = turn + mine[self]
            /\ mine' = [mine EXCEPT ![self] = 3 - mine[self]]

Down == /\ turn' = 0
        /\ mine' = mine

Next == Down
           \/ (\E self \in {1, 2}: Up(self))

Spec == /\ Init /\ [][Next]_vars
        /\ WF_vars(Next)
        /\ WF_vars(Down)

\* END TRANSLATION 
====
