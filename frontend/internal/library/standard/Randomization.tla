---- MODULE Randomization ----
LOCAL T == INSTANCE TLC

RandomSubset(size, S) == Native

\* Each of count subsets has size elements on average.
RandomSetOfSubsets(count, size, S) ==
    CASE count >= 0 /\ size \in 0..Cardinality(S) ->
        {{x \in S : T!RandomElement(1..Cardinality(S)) <= size} : i \in 1..count}

TestRandomSetOfSubsets(count, size, S) == [i \in 1..5 |-> Cardinality(RandomSetOfSubsets(count, size, S))]
====
