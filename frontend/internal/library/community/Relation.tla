---- MODULE Relation ----
\* A relation is an operator Op of two arguments, or a function R from pairs to Booleans.
EXTENDS Naturals, FiniteSets

LOCAL AllComparable(Op(_, _), S) == \A a, b \in S : a = b \/ Op(a, b) \/ Op(b, a)

IsReflexiveUnder(Op(_, _), S) == \A a \in S : Op(a, a)
IsIrreflexiveUnder(Op(_, _), S) == ~\E a \in S : Op(a, a)
IsSymmetricUnder(Op(_, _), S) == \A a, b \in S : Op(a, b) => Op(b, a)
IsAntiSymmetricUnder(Op(_, _), S) == \A a, b \in S : a = b \/ ~Op(a, b) \/ ~Op(b, a)
IsAsymmetricUnder(Op(_, _), S) == \A a, b \in S : Op(a, b) => ~Op(b, a)
IsTransitiveUnder(Op(_, _), S) == \A a, b \in S : Op(a, b) => \A c \in S : Op(b, c) => Op(a, c)
IsStrictlyPartiallyOrderedUnder(Op(_, _), S) == IsIrreflexiveUnder(Op, S) /\ IsTransitiveUnder(Op, S)
IsPartiallyOrderedUnder(Op(_, _), S) == IsReflexiveUnder(Op, S) /\ IsAntiSymmetricUnder(Op, S) /\ IsTransitiveUnder(Op, S)
IsStrictlyTotallyOrderedUnder(Op(_, _), S) == IsStrictlyPartiallyOrderedUnder(Op, S) /\ AllComparable(Op, S)
IsTotallyOrderedUnder(Op(_, _), S) == IsPartiallyOrderedUnder(Op, S) /\ AllComparable(Op, S)

IsReflexive(R, S) == IsReflexiveUnder(LAMBDA a, b : R[a, b], S)
IsIrreflexive(R, S) == IsIrreflexiveUnder(LAMBDA a, b : R[a, b], S)
IsSymmetric(R, S) == IsSymmetricUnder(LAMBDA a, b : R[a, b], S)
IsAntiSymmetric(R, S) == IsAntiSymmetricUnder(LAMBDA a, b : R[a, b], S)
IsAsymmetric(R, S) == IsAsymmetricUnder(LAMBDA a, b : R[a, b], S)
IsTransitive(R, S) == IsTransitiveUnder(LAMBDA a, b : R[a, b], S)
IsStrictlyPartiallyOrdered(R, S) == IsStrictlyPartiallyOrderedUnder(LAMBDA a, b : R[a, b], S)
IsPartiallyOrdered(R, S) == IsPartiallyOrderedUnder(LAMBDA a, b : R[a, b], S)
IsStrictlyTotallyOrdered(R, S) == IsStrictlyTotallyOrderedUnder(LAMBDA a, b : R[a, b], S)
IsTotallyOrdered(R, S) == IsTotallyOrderedUnder(LAMBDA a, b : R[a, b], S)

\* Warshall's algorithm.
TransitiveClosure(R, S) ==
    FoldSet(LAMBDA via, C : [a, b \in S |-> C[a, b] \/ (C[a, via] /\ C[via, b])], [a, b \in S |-> R[a, b]], S)
ReflexiveTransitiveClosure(R, S) == TransitiveClosure([a, b \in S |-> a = b \/ R[a, b]], S)
IsConnected(R, S) == LET C == ReflexiveTransitiveClosure(R, S) IN \A pair \in S \X S : C[pair]
====
