---- MODULE FiniteSetTheorems ----
EXTENDS FiniteSets, Functions, WellFoundedInduction

FiniteSubsetsOf(S) == {T \in SUBSET S : IsFiniteSet(T)}
StrictSubsetOrdering(S) == {<<A, B>> \in (SUBSET S) \X (SUBSET S) : A \subseteq B /\ A # B}
====
