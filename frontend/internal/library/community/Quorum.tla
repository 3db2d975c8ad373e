---- MODULE Quorum ----
\* The nonempty families of subsets of S in which any two meet, and which have all supersets of their members.
QuorumSystem(S) ==
    {Quorums \in SUBSET SUBSET S :
        /\ Quorums # {}
        /\ \A Q \in Quorums : (\A R \in Quorums : \E x \in Q : x \in R) /\ (\A x \in S : Q \cup {x} \in Quorums)}
====
