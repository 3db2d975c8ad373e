---- MODULE Workers ----
EXTENDS Naturals, Sequences, TLC
(* --algorithm Workers
variables queue = <<>>, log \in {<<>>, <<0>>}; last;
define
  Idle == /\ queue = <<>>
          /\ log # <<>>
end define;
macro put(list, item) begin
  list := Append(list, item);
end macro;
macro pair(item) begin
  put(queue, item + 1);
  await /\ item < 5
        /\ \/ item > 0
           \/ Idle;
  assert item # 7;
end macro;
procedure Count(n = 0)
  variables i = n, seen = <<>>;
begin
  top:- if n = 0 then
          return;
        elsif n = 1 then
          call Note(n); return;
        else
          put(seen, n);
  down:+  call Count(n - 1); return;
        end if;
end procedure;
procedure Note(n) begin
  top: last := [count |-> n, who |-> self];
       return;
end procedure;
fair process Worker \in 1..2
  variables i \in {0, 1}, cell = [a |-> i, b |-> 0];
begin
  top: while i < 2 do
         either
           pair(i);
         or
           with k \in {1, 2}, twice = 2 * k do
             cell.a := twice || cell.b := cell.a || i := i + k;
             print cell.a + i;
           end with;
  wait:+   when cell.b >= 0;
         or
           call Count(i); goto top;
         end either;
  more:  i := i + 1;
       end while;
       last := i = 2 \/ Idle;
end process;
fair+ process Boss = 0
  variables done = FALSE;
begin
  Boss: if queue = <<>> then goto Done end if;
  stop: done := TRUE;
        call Note(0);
end process;
end algorithm; *)
\* BEGIN TRANSLATION (chksum(pcal) = "686bb41f" /\ chksum(tla) = "7d7e9678")
\* Label top of procedure Count at line 22 col 9 changed to top_
\* Label top of procedure Note at line 32 col 8 changed to top_N
\* Label Boss of process Boss at line 57 col 9 changed to Boss_
\* Process variable i of process Worker at line 36 col 13 changed to i_
\* Parameter n of procedure Count at line 19 col 17 changed to n_
CONSTANT defaultInitValue
VARIABLES pc, queue, log, last, stack

(* define statement *)
Idle == /\ queue = <<>>
        /\ log # <<>>

VARIABLES n_, i, seen, n, i_, cell, done

vars == << pc, queue, log, last, stack, n_, i, seen, n, i_, cell, done >>

ProcSet == (1..2) \cup {0}

Init == (* Global variables *)
        /\ queue = <<>>
        /\ log \in {<<>>, <<0>>}
        /\ last = defaultInitValue
        (* Procedure Count *)
        /\ n_ = [ self \in ProcSet |-> 0]
        /\ i = [ self \in ProcSet |-> n_[self]]
        /\ seen = [ self \in ProcSet |-> <<>>]
        (* Procedure Note *)
        /\ n = [ self \in ProcSet |-> defaultInitValue]
        (* Process Worker *)
        /\ i_ \in [1..2 -> {0, 1}]
        /\ cell = [self \in 1..2 |-> [a |-> i_[self], b |-> 0]]
        (* Process Boss *)
        /\ done = FALSE
        /\ stack = [self \in ProcSet |-> << >>]
        /\ pc = [self \in ProcSet |-> CASE self \in 1..2 -> "top"
                                        [] self = 0 -> "Boss_"]

top_(self) == /\ pc[self] = "top_"
              /\ IF n_[self] = 0
                    THEN /\ pc' = [pc EXCEPT ![self] = Head(stack[self]).pc]
                         /\ i' = [i EXCEPT ![self] = Head(stack[self]).i]
                         /\ seen' = [seen EXCEPT ![self] = Head(stack[self]).seen]
                         /\ n_' = [n_ EXCEPT ![self] = Head(stack[self]).n_]
                         /\ stack' = [stack EXCEPT ![self] = Tail(stack[self])]
                         /\ n' = n
                    ELSE /\ IF n_[self] = 1
                               THEN /\ /\ i' = [i EXCEPT ![self] = Head(stack[self]).i]
                                       /\ n' = [n EXCEPT ![self] = n_[self]]
                                       /\ seen' = [seen EXCEPT ![self] = Head(stack[self]).seen]
                                       /\ stack' = [stack EXCEPT ![self] = << [ procedure |->  "Note",
                                                                                pc        |->  Head(stack[self]).pc,
                                                                                n         |->  n[self] ] >>
                                                                            \o Tail(stack[self])]
                                    /\ pc' = [pc EXCEPT ![self] = "top_N"]
                               ELSE /\ seen' = [seen EXCEPT ![self] = Append(seen[self], n_[self])]
                                    /\ pc' = [pc EXCEPT ![self] = "down"]
                                    /\ UNCHANGED << stack, i, n >>
                         /\ n_' = n_
              /\ UNCHANGED << queue, log, last, i_, cell, done >>

down(self) == /\ pc[self] = "down"
              /\ n_' = [n_ EXCEPT ![self] = n_[self] - 1]
              /\ i' = [i EXCEPT ![self] = n_'[self]]
              /\ seen' = [seen EXCEPT ![self] = <<>>]
              /\ pc' = [pc EXCEPT ![self] = "top_"]
              /\ UNCHANGED << queue, log, last, stack, n, i_, cell, done >>

Count(self) == top_(self) \/ down(self)

top_N(self) == /\ pc[self] = "top_N"
               /\ last' = [count |-> n[self], who |-> self]
               /\ pc' = [pc EXCEPT ![self] = Head(stack[self]).pc]
               /\ n' = [n EXCEPT ![self] = Head(stack[self]).n]
               /\ stack' = [stack EXCEPT ![self] = Tail(stack[self])]
               /\ UNCHANGED << queue, log, n_, i, seen, i_, cell, done >>

Note(self) == top_N(self)

top(self) == /\ pc[self] = "top"
             /\ IF i_[self] < 2
                   THEN /\ \/ /\ queue' = Append(queue, (i_[self] + 1))
                              /\ /\ i_[self] < 5
                                 /\ \/ i_[self] > 0
                                    \/ Idle
                              /\ Assert(i_[self] # 7, 
                                        "Failure of assertion at line 17, column 3 of macro called at line 40, column 12.")
                              /\ pc' = [pc EXCEPT ![self] = "more"]
                              /\ UNCHANGED <<stack, n_, i, seen, i_, cell>>
                           \/ /\ \E k \in {1, 2}:
                                   LET twice == 2 * k IN
                                     /\ /\ cell' = [cell EXCEPT ![self].a = twice,
                                                                ![self].b = cell[self].a]
                                        /\ i_' = [i_ EXCEPT ![self] = i_[self] + k]
                                     /\ PrintT(cell'[self].a + i_'[self])
                              /\ pc' = [pc EXCEPT ![self] = "wait"]
                              /\ UNCHANGED <<queue, stack, n_, i, seen>>
                           \/ /\ /\ n_' = [n_ EXCEPT ![self] = i_[self]]
                                 /\ stack' = [stack EXCEPT ![self] = << [ procedure |->  "Count",
                                                                          pc        |->  "top",
                                                                          i         |->  i[self],
                                                                          seen      |->  seen[self],
                                                                          n_        |->  n_[self] ] >>
                                                                      \o stack[self]]
                              /\ i' = [i EXCEPT ![self] = n_'[self]]
                              /\ seen' = [seen EXCEPT ![self] = <<>>]
                              /\ pc' = [pc EXCEPT ![self] = "top_"]
                              /\ UNCHANGED <<queue, i_, cell>>
                        /\ last' = last
                   ELSE /\ last' = (i_[self] = 2 \/ Idle)
                        /\ pc' = [pc EXCEPT ![self] = "Done"]
                        /\ UNCHANGED << queue, stack, n_, i, seen, i_, cell >>
             /\ UNCHANGED << log, n, done >>

more(self) == /\ pc[self] = "more"
              /\ i_' = [i_ EXCEPT ![self] = i_[self] + 1]
              /\ pc' = [pc EXCEPT ![self] = "top"]
              /\ UNCHANGED << queue, log, last, stack, n_, i, seen, n, cell, 
                              done >>

wait(self) == /\ pc[self] = "wait"
              /\ cell[self].b >= 0
              /\ pc' = [pc EXCEPT ![self] = "more"]
              /\ UNCHANGED << queue, log, last, stack, n_, i, seen, n, i_, 
                              cell, done >>

Worker(self) == top(self) \/ more(self) \/ wait(self)

Boss_ == /\ pc[0] = "Boss_"
         /\ IF queue = <<>>
               THEN /\ pc' = [pc EXCEPT ![0] = "Done"]
               ELSE /\ pc' = [pc EXCEPT ![0] = "stop"]
         /\ UNCHANGED << queue, log, last, stack, n_, i, seen, n, i_, cell, 
                         done >>

stop == /\ pc[0] = "stop"
        /\ done' = TRUE
        /\ /\ n' = [n EXCEPT ![0] = 0]
           /\ stack' = [stack EXCEPT ![0] = << [ procedure |->  "Note",
                                                 pc        |->  "Done",
                                                 n         |->  n[0] ] >>
                                             \o stack[0]]
        /\ pc' = [pc EXCEPT ![0] = "top_N"]
        /\ UNCHANGED << queue, log, last, n_, i, seen, i_, cell >>

Boss == Boss_ \/ stop

(* Allow infinite stuttering to prevent deadlock on termination. *)
Terminating == /\ \A self \in ProcSet: pc[self] = "Done"
               /\ UNCHANGED vars

Next == Boss
           \/ (\E self \in ProcSet: Count(self) \/ Note(self))
           \/ (\E self \in 1..2: Worker(self))
           \/ Terminating

Spec == /\ Init /\ [][Next]_vars
        /\ \A self \in 1..2 : /\ WF_vars(Worker(self)) /\ SF_vars(wait(self))
                              /\ WF_vars((pc[self] # "top_") /\ Count(self))
                              /\ SF_vars(down(self))                              /\ WF_vars(Note(self))
        /\ SF_vars(Boss) /\ SF_vars(Note(0))

Termination == <>(\A self \in ProcSet: pc[self] = "Done")

\* END TRANSLATION 
====
