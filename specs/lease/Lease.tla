------------------------------- MODULE Lease -------------------------------
(***************************************************************************)
(* Workers take turns to add one to a counter in a shared store. A lock    *)
(* service lends out the right to do so as a lease, which can run out      *)
(* while its holder is paused, so a holder can be wrong about holding it.  *)
(*                                                                         *)
(* Each lease comes with a larger token than the last. With Fenced, the    *)
(* store turns away a token older than one it has seen, and no update is   *)
(* lost (Lease.cfg). Without, a late write undoes another (Unfenced.cfg).  *)
(***************************************************************************)
EXTENDS Naturals

CONSTANTS Workers, Nobody, MaxToken, Fenced

VARIABLES
    lock,       \* who holds the lease, and the last token given out
    store,      \* the counter, and the newest token that has touched it
    worker,     \* each worker's phase, its token and the value that it read
    confirmed   \* how many additions the store has confirmed

vars == <<lock, store, worker, confirmed>>

Tokens == 0..MaxToken
Idle == [phase |-> "idle", token |-> 0, seen |-> 0]

TypeOK ==
    /\ lock \in [holder : Workers \cup {Nobody}, token : Tokens]
    /\ store \in [count : Tokens, fence : Tokens]
    /\ worker \in [Workers -> [phase : {"idle", "reading", "writing", "done"}, token : Tokens, seen : Tokens]]
    /\ confirmed \in Tokens

Init ==
    /\ lock = [holder |-> Nobody, token |-> 0]
    /\ store = [count |-> 0, fence |-> 0]
    /\ worker = [w \in Workers |-> Idle]
    /\ confirmed = 0

Admitted(w) == Fenced => worker[w].token >= store.fence

\* A worker takes the free lease and gets a fresh token.
Acquire(w) ==
    /\ worker[w].phase = "idle"
    /\ lock.holder = Nobody
    /\ lock.token < MaxToken
    /\ lock' = [holder |-> w, token |-> lock.token + 1]
    /\ worker' = [worker EXCEPT ![w].phase = "reading", ![w].token = lock.token + 1]
    /\ UNCHANGED <<store, confirmed>>

\* The lease runs out. Its holder is not told.
Expire ==
    /\ lock.holder # Nobody
    /\ lock' = [lock EXCEPT !.holder = Nobody]
    /\ UNCHANGED <<store, worker, confirmed>>

\* A worker reads the counter, and the store notes its token.
Read(w) ==
    /\ worker[w].phase = "reading"
    /\ Admitted(w)
    /\ store' = [store EXCEPT !.fence = worker[w].token]
    /\ worker' = [worker EXCEPT ![w].phase = "writing", ![w].seen = store.count]
    /\ UNCHANGED <<lock, confirmed>>

\* A worker writes back one more than it read.
Write(w) ==
    /\ worker[w].phase = "writing"
    /\ Admitted(w)
    /\ store' = [store EXCEPT !.count = worker[w].seen + 1]
    /\ worker' = [worker EXCEPT ![w].phase = "done"]
    /\ confirmed' = confirmed + 1
    /\ UNCHANGED lock

\* The store turns a stale token away, and the worker gives up.
Refuse(w) ==
    /\ worker[w].phase \in {"reading", "writing"}
    /\ ~Admitted(w)
    /\ worker' = [worker EXCEPT ![w] = Idle]
    /\ UNCHANGED <<lock, store, confirmed>>

\* A worker that has finished hands the lease back, if it still has it.
Release(w) ==
    /\ worker[w].phase = "done"
    /\ lock' = IF lock.holder = w THEN [lock EXCEPT !.holder = Nobody] ELSE lock
    /\ worker' = [worker EXCEPT ![w] = Idle]
    /\ UNCHANGED <<store, confirmed>>

Next ==
    \/ \E w \in Workers : Acquire(w) \/ Read(w) \/ Write(w) \/ Refuse(w) \/ Release(w)
    \/ Expire

Spec == Init /\ [][Next]_vars

\* Every addition that the store has confirmed is in the counter.
NoLostUpdate == store.count = confirmed
=============================================================================
