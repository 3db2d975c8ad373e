---- MODULE NaturalsInduction ----
\* The theorem libraries matter only to proofs. What is left of them is what they extend,
\* and the operators that the statement of a theorem can use.
EXTENDS Integers, TLAPS

NatInductiveDefHypothesis(f, first, Step(_, _)) == Unavailable
NatInductiveDefConclusion(f, first, Step(_, _)) == Unavailable
FiniteNatInductiveDefHypothesis(f, first, Step(_, _), from, to) == Unavailable
FiniteNatInductiveDefConclusion(f, first, Step(_, _), from, to) == Unavailable
====
