---------------------------- MODULE Replication ----------------------------
(***************************************************************************)
(* A primary ships its log to backups, and commits an entry once every     *)
(* replica in its in-sync set has it. A slow backup is dropped from that   *)
(* set and may rejoin. If the primary fails, an in-sync backup takes over. *)
(*                                                                         *)
(* Durable holds in every reachable state (Replication.cfg), but it is not *)
(* inductive: it says nothing about the backup that will take over.        *)
(* Inductive adds what is missing:                                         *)
(*                                                                         *)
(*   fathom induct Replication.tla --inv TypeOK --inv Durable      fails   *)
(*   fathom induct Replication.tla --inv Inductive --implies Durable       *)
(*                                                                         *)
(* In Hasty.cfg a backup rejoins before it has caught up, and a committed  *)
(* entry is lost.                                                          *)
(***************************************************************************)
EXTENDS Naturals

CONSTANTS Replicas, MaxEntries, CatchUpFirst

VARIABLES
    primary,
    inSync,     \* the replicas that must have an entry before it is committed
    length,     \* how many entries each replica has
    committed   \* how many entries clients have been promised

vars == <<primary, inSync, length, committed>>

TypeOK ==
    /\ primary \in Replicas
    /\ inSync \subseteq Replicas
    /\ length \in [Replicas -> 0..MaxEntries]
    /\ committed \in 0..MaxEntries

Init ==
    /\ primary \in Replicas
    /\ inSync = Replicas
    /\ length = [r \in Replicas |-> 0]
    /\ committed = 0

\* The primary takes a client's entry.
Accept ==
    /\ length[primary] < MaxEntries
    /\ length' = [length EXCEPT ![primary] = @ + 1]
    /\ UNCHANGED <<primary, inSync, committed>>

\* A backup copies the next entry.
Copy(r) ==
    /\ length[r] < length[primary]
    /\ length' = [length EXCEPT ![r] = @ + 1]
    /\ UNCHANGED <<primary, inSync, committed>>

\* The primary confirms an entry that all in-sync replicas have.
Commit ==
    /\ \A r \in inSync : length[r] > committed
    /\ committed' = committed + 1
    /\ UNCHANGED <<primary, inSync, length>>

\* The primary stops waiting for a slow backup.
Evict(r) ==
    /\ r \in inSync \ {primary}
    /\ inSync' = inSync \ {r}
    /\ UNCHANGED <<primary, length, committed>>

\* A backup returns to the in-sync set.
Rejoin(r) ==
    /\ r \notin inSync
    /\ CatchUpFirst => length[r] >= committed
    /\ inSync' = inSync \cup {r}
    /\ UNCHANGED <<primary, length, committed>>

\* An in-sync backup takes over, and all cut off the entries that it lacks.
Failover(r) ==
    /\ r \in inSync \ {primary}
    /\ primary' = r
    /\ inSync' = inSync \ {primary}
    /\ length' = [s \in Replicas |-> IF length[s] > length[r] THEN length[r] ELSE length[s]]
    /\ UNCHANGED committed

Next == Accept \/ Commit \/ \E r \in Replicas : Copy(r) \/ Evict(r) \/ Rejoin(r) \/ Failover(r)

Spec == Init /\ [][Next]_vars

\* The primary has every committed entry.
Durable == length[primary] >= committed

PrimaryInSync == primary \in inSync

InSyncHaveCommitted == \A r \in inSync : length[r] >= committed

Inductive == TypeOK /\ PrimaryInSync /\ InSyncHaveCommitted
=============================================================================
