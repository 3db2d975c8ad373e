---- MODULE Tickets ----
(* Clerks sell the seats of one show. Each looks whether a seat is free, and then sells it. *)
EXTENDS Naturals, Sequences

CONSTANTS Clerks,  \* who sells
          Seats,   \* how many there are
          Locked   \* whether a clerk locks the counter while selling

(* --algorithm Tickets {
  variables sold = 0, busy = FALSE;

  procedure Sell(count) {
    look: if (sold + count <= Seats) {
    book:   sold := sold + count;
          };
    back: return;
  }

  fair process (Clerk \in Clerks) {
    enter: if (Locked) { await ~busy; busy := TRUE; };
           call Sell(1);
    leave: busy := FALSE;
  }
} *)

NeverOversold == sold <= Seats
====
