------------------------------- MODULE LogShip -------------------------------
(* An elected leader ships its log to the other servers, over a network that *)
(* delays and reorders messages. An entry is the term in which it was made.  *)
(*                                                                           *)
(* A leader may commit what a majority stores only if the last entry is of   *)
(* its own term. With CountOldTerms it skips that test, and four terms later *)
(* a server is elected that lacks a committed entry.                         *)
EXTENDS Naturals, Sequences, FiniteSets, Bags, TLC

CONSTANTS Server, MaxTerm, MaxLog, CountOldTerms

VARIABLES term, role, log,
          votes,      \* votes[s]: who has voted for s in its term
          stored,     \* stored[s][t]: how much of the log of s is known to be at t
          committed,  \* the longest log that a leader has committed, and in which term
          network     \* a bag of messages

Majority(S) == 2 * Cardinality(S) > Cardinality(Server)
Prefix(a, b) == Len(a) <= Len(b) /\ a = SubSeq(b, 1, Len(a))
LastTerm(l) == IF l = <<>> THEN 0 ELSE l[Len(l)]
AsRecent(a, b) == LastTerm(a) > LastTerm(b) \/ (LastTerm(a) = LastTerm(b) /\ Len(a) >= Len(b))

Message(kind, from, to, t, l) == [kind |-> kind, from |-> from, to |-> to, term |-> t, log |-> l]
Take(m) == network (-) SetToBag({m})

Init == /\ term = [s \in Server |-> 0]
        /\ role = [s \in Server |-> "follower"]
        /\ log = [s \in Server |-> <<>>]
        /\ votes = [s \in Server |-> {}]
        /\ stored = [s \in Server |-> [t \in Server |-> 0]]
        /\ committed = [log |-> <<>>, term |-> 0]
        /\ network = EmptyBag

\* A candidate asks just enough servers to win.
Campaign(s, asked) ==
  /\ term[s] < MaxTerm /\ Majority(asked \cup {s}) /\ ~Majority(asked)
  /\ term' = [term EXCEPT ![s] = @ + 1]
  /\ role' = [role EXCEPT ![s] = "candidate"]
  /\ votes' = [votes EXCEPT ![s] = {s}]
  /\ network' = network (+) SetToBag({Message("ask", s, t, term[s] + 1, log[s]) : t \in asked})
  /\ UNCHANGED <<log, stored, committed>>

\* A server votes only as it enters a term, and so at most once in each.
Vote(m) ==
  /\ m.kind = "ask" /\ m.term > term[m.to] /\ AsRecent(m.log, log[m.to])
  /\ term' = [term EXCEPT ![m.to] = m.term]
  /\ role' = [role EXCEPT ![m.to] = "follower"]
  /\ network' = Take(m) (+) SetToBag({Message("vote", m.to, m.from, m.term, <<>>)})
  /\ UNCHANGED <<log, votes, stored, committed>>

Tally(m) ==
  /\ m.kind = "vote" /\ m.term = term[m.to] /\ role[m.to] = "candidate"
  /\ votes' = [votes EXCEPT ![m.to] = @ \cup {m.from}]
  /\ role' = [role EXCEPT ![m.to] = IF Majority(votes[m.to] \cup {m.from}) THEN "leader" ELSE @]
  /\ stored' = [stored EXCEPT ![m.to] = [t \in Server |-> 0]]
  /\ network' = Take(m)
  /\ UNCHANGED <<term, log, committed>>

Propose(s) ==
  /\ role[s] = "leader" /\ Len(log[s]) < MaxLog
  /\ log' = [log EXCEPT ![s] = Append(@, term[s])]
  /\ UNCHANGED <<term, role, votes, stored, committed, network>>

\* The leader does not ship again while the same log, or the answer to it, is on its way.
Ship(s, t) ==
  /\ role[s] = "leader" /\ t # s /\ stored[s][t] < Len(log[s])
  /\ ~BagIn(Message("ship", s, t, term[s], log[s]), network)
  /\ ~BagIn(Message("ack", t, s, term[s], log[s]), network)
  /\ network' = network (+) SetToBag({Message("ship", s, t, term[s], log[s])})
  /\ UNCHANGED <<term, role, log, votes, stored, committed>>

Store(m) ==
  /\ m.kind = "ship" /\ m.term >= term[m.to]
  /\ term' = [term EXCEPT ![m.to] = m.term]
  /\ role' = [role EXCEPT ![m.to] = "follower"]
  /\ log' = [log EXCEPT ![m.to] = IF Prefix(m.log, @) THEN @ ELSE m.log]
  /\ network' = Take(m) (+) SetToBag({Message("ack", m.to, m.from, m.term, m.log)})
  /\ UNCHANGED <<votes, stored, committed>>

Commit(m) ==
  /\ m.kind = "ack" /\ m.term = term[m.to] /\ role[m.to] = "leader" /\ Len(m.log) > stored[m.to][m.from]
  /\ stored' = [stored EXCEPT ![m.to][m.from] = Len(m.log)]
  /\ committed' = IF /\ Majority({t \in Server : t \in {m.to, m.from} \/ stored[m.to][t] >= Len(m.log)})
                     /\ CountOldTerms \/ LastTerm(m.log) = m.term
                     /\ Len(m.log) > Len(committed.log)
                  THEN [log |-> m.log, term |-> m.term] ELSE committed
  /\ network' = Take(m)
  /\ UNCHANGED <<term, role, log, votes>>

Next == \/ \E s \in Server : \E asked \in SUBSET (Server \ {s}) : Campaign(s, asked)
        \/ \E s \in Server : Propose(s) \/ \E t \in Server : Ship(s, t)
        \/ \E m \in BagToSet(network) : Vote(m) \/ Tally(m) \/ Store(m) \/ Commit(m)

OneLeader == \A s, t \in Server : role[s] = "leader" /\ role[t] = "leader" /\ term[s] = term[t] => s = t

Durable == \A s \in Server : role[s] = "leader" /\ term[s] >= committed.term => Prefix(committed.log, log[s])

Servers == Permutations(Server)
==============================================================================
