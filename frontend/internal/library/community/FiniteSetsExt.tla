---- MODULE FiniteSetsExt ----
EXTENDS Integers, FiniteSets, Folds, Functions

FoldSet(Op(_, _), base, S) == Native
ReduceSet(Op(_, _), S, base) == FoldSet(Op, base, S)
SumSet(S) == FoldSet(+, 0, S)
ProductSet(S) == FoldSet( *, 1, S)
MapThenSumSet(Map(_), S) == FoldSet(LAMBDA x, sum : Map(x) + sum, 0, S)
Quantify(S, Test(_)) == Cardinality({x \in S : Test(x)})

Max(S) == CHOOSE most \in S : \A n \in S : n <= most
Min(S) == CHOOSE least \in S : \A n \in S : least <= n
ChooseUnique(S, Test(_)) == CHOOSE x \in S : {y \in S : Test(y)} = {x}

FlattenSet(S) == UNION S
SymDiff(S, T) == (S \cup T) \ (S \cap T)
\* The interpreter lists a filter of this form without walking the powerset.
kSubset(k, S) == {T \in SUBSET S : Cardinality(T) = k}
Choices(Sets) == FoldSet(LAMBDA S, picks : {pick \cup {x} : pick \in picks, x \in S}, {{}}, Sets)
====
