---- MODULE Unlabelled ----
EXTENDS Naturals, Sequences
(* PlusCal options (termination, labelRoot At) *)
(* --algorithm Unlabelled {
  variables x \in 1..3, y = 0;
  procedure Halve(by) { x := x \div by; if (x > 1) { call Halve(by) }; return }
  { y := x; y := y + 1;
    while (y > 0) { y := y - 1; if (y = 1) { y := 0 } else skip; };
    with (d = 2) { x := x * d; call Halve(d) };
    either x := 0 or { x := 1; x := 2 } }
} *)
\* BEGIN TRANSLATION (chksum(pcal) = "8131c39b" /\ chksum(tla) = "83613775")
CONSTANT defaultInitValue
VARIABLES pc, x, y, stack, by

vars == << pc, x, y, stack, by >>

Init == (* Global variables *)
        /\ x \in 1..3
        /\ y = 0
        (* Procedure Halve *)
        /\ by = defaultInitValue
        /\ stack = << >>
        /\ pc = "At3"

At1 == /\ pc = "At1"
       /\ x' = (x \div by)
       /\ IF x' > 1
             THEN /\ /\ by' = by
                     /\ stack' = << [ procedure |->  "Halve",
                                      pc        |->  "At2",
                                      by        |->  by ] >>
                                  \o stack
                  /\ pc' = "At1"
             ELSE /\ pc' = "At2"
                  /\ UNCHANGED << stack, by >>
       /\ y' = y

At2 == /\ pc = "At2"
       /\ pc' = Head(stack).pc
       /\ by' = Head(stack).by
       /\ stack' = Tail(stack)
       /\ UNCHANGED << x, y >>

Halve == At1 \/ At2

At3 == /\ pc = "At3"
       /\ y' = x
       /\ pc' = "At4"
       /\ UNCHANGED << x, stack, by >>

At4 == /\ pc = "At4"
       /\ y' = y + 1
       /\ pc' = "At5"
       /\ UNCHANGED << x, stack, by >>

At5 == /\ pc = "At5"
       /\ IF y > 0
             THEN /\ y' = y - 1
                  /\ IF y' = 1
                        THEN /\ pc' = "At6"
                        ELSE /\ TRUE
                             /\ pc' = "At5"
                  /\ UNCHANGED << x, stack, by >>
             ELSE /\ LET d == 2 IN
                       /\ x' = x * d
                       /\ /\ by' = d
                          /\ stack' = << [ procedure |->  "Halve",
                                           pc        |->  "At7",
                                           by        |->  by ] >>
                                       \o stack
                       /\ pc' = "At1"
                  /\ y' = y

At6 == /\ pc = "At6"
       /\ y' = 0
       /\ pc' = "At5"
       /\ UNCHANGED << x, stack, by >>

At7 == /\ pc = "At7"
       /\ \/ /\ x' = 0
             /\ pc' = "Done"
          \/ /\ x' = 1
             /\ pc' = "At8"
       /\ UNCHANGED << y, stack, by >>

At8 == /\ pc = "At8"
       /\ x' = 2
       /\ pc' = "Done"
       /\ UNCHANGED << y, stack, by >>

(* Allow infinite stuttering to prevent deadlock on termination. *)
Terminating == pc = "Done" /\ UNCHANGED vars

Next == Halve \/ At3 \/ At4 \/ At5 \/ At6 \/ At7 \/ At8
           \/ Terminating

Spec == /\ Init /\ [][Next]_vars
        /\ WF_vars(Next)

Termination == <>(pc = "Done")

\* END TRANSLATION 
====
