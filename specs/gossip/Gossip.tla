------------------------------- MODULE Gossip -------------------------------
(***************************************************************************)
(* Membership by gossip. Each node keeps an entry on every node: whether   *)
(* it looks alive, and in which incarnation. A timeout can make a node     *)
(* suspect a live peer. When the peer hears of it, it refutes the rumour   *)
(* by starting a new incarnation. In the end all should see all as alive.  *)
(*                                                                         *)
(* Gossip.cfg   passes.                                                    *)
(* Stuck.cfg    has nodes that shun those they suspect. Only a node that   *)
(*              suspects a peer can tell it so, and none does any more, so *)
(*              the rumour is never refuted: a lasso.                      *)
(* Hidden.cfg   has the same bug, and a constraint on the round counter.   *)
(*              The clock is fair and must run past that bound, so the     *)
(*              constraint cuts off every fair behaviour, and TLC reports  *)
(*              no error. fathom warns: constraint-hides-violation.        *)
(***************************************************************************)
EXTENDS Naturals

CONSTANTS Nodes, MaxTimeouts, MaxRounds, Shunning

VARIABLES
    view,       \* view[n][m] is what n believes about m
    timeouts,   \* how many false alarms there have been
    rounds      \* how many rounds have ended

vars == <<view, timeouts, rounds>>

TypeOK ==
    /\ view \in [Nodes -> [Nodes -> [alive : BOOLEAN, incarnation : 0..MaxTimeouts]]]
    /\ timeouts \in 0..MaxTimeouts
    /\ rounds \in 0..MaxRounds

Init ==
    /\ view = [n \in Nodes |-> [m \in Nodes |-> [alive |-> TRUE, incarnation |-> 0]]]
    /\ timeouts = 0
    /\ rounds = 0

\* A later incarnation wins. Within one incarnation, suspicion does.
Newer(a, b) ==
    IF a.incarnation > b.incarnation \/ (a.incarnation = b.incarnation /\ ~a.alive) THEN a ELSE b

Refuted(entry) == IF entry.alive THEN entry ELSE [alive |-> TRUE, incarnation |-> entry.incarnation + 1]

\* A ping from n to m is late, and n suspects m.
Timeout(n, m) ==
    /\ n # m
    /\ timeouts < MaxTimeouts
    /\ view[n][m].alive
    /\ view' = [view EXCEPT ![n][m].alive = FALSE]
    /\ timeouts' = timeouts + 1
    /\ UNCHANGED rounds

\* n sends its view to m, which merges it and refutes any rumour about itself.
Tell(n, m) ==
    /\ n # m
    /\ Shunning => view[n][m].alive
    /\ LET merged == [k \in Nodes |-> Newer(view[n][k], view[m][k])]
       IN  view' = [view EXCEPT ![m] = [merged EXCEPT ![m] = Refuted(@)]]
    /\ UNCHANGED <<timeouts, rounds>>

\* A round of the protocol's clock ends.
Tick ==
    /\ rounds < MaxRounds
    /\ rounds' = rounds + 1
    /\ UNCHANGED <<view, timeouts>>

Next == Tick \/ \E n, m \in Nodes : Timeout(n, m) \/ Tell(n, m)

Spec ==
    /\ Init
    /\ [][Next]_vars
    /\ WF_vars(Tick)
    /\ \A n, m \in Nodes : WF_vars(Tell(n, m))

\* No node knows of a later incarnation of another than that one does.
OwnerKnowsBest == \A n, m \in Nodes : view[n][m].incarnation <= view[m][m].incarnation

\* From some point on, every node sees every node as alive.
Converges == <>[](\A n, m \in Nodes : view[n][m].alive)

\* Looks like a harmless way to save states.
FewRounds == rounds <= 1
=============================================================================
