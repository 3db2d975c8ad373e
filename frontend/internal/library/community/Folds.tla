---- MODULE Folds ----
\* The element that Pick chooses first is combined last.
MapThenFoldSet(Combine(_, _), base, Map(_), Pick(_), S) ==
    LET RECURSIVE Over(_)
        Over(rest) == IF rest = {} THEN base
                      ELSE LET x == Pick(rest) IN Combine(Map(x), Over(rest \ {x}))
    IN  Over(S)
====
