---- MODULE VectorClocks ----
\* A clock is a function from nodes to numbers. A node that it lacks is at 0.
EXTENDS Sequences, Functions

LOCAL Time(clock, node) == IF node \in DOMAIN clock THEN clock[node] ELSE 0

\* Each entry is ahead of every earlier one at some node.
IsCausalOrder(log, Clock(_)) ==
    \A later \in 2..Len(log) :
        LET now == Clock(log[later]) IN
        \A i \in 1..(later - 1) :
            LET before == Clock(log[i]) IN \E node \in DOMAIN now \cup DOMAIN before : Time(now, node) > Time(before, node)

\* The sum of a clock grows along every causal chain. Entries with the same sum keep their order.
CausalOrder(log, Clock(_), Node(_), Nodes(_)) ==
    LET sum == [i \in DOMAIN log |-> LET clock == Clock(log[i]) IN SumFunctionOnSet(clock, Nodes(clock))]
    IN  FoldSet(LAMBDA entry, sorted : Append(sorted, log[entry[2]]), <<>>, {<<sum[i], i>> : i \in DOMAIN log})
====
