---- MODULE WellFoundedInduction ----
EXTENDS NaturalsInduction

IsTransitivelyClosedOn(R, S) == \A a, b, c \in S : {<<a, b>>, <<b, c>>} \subseteq R => <<a, c>> \in R
SetLessThan(x, R, S) == {y \in S : <<y, x>> \in R}
OpToRel(Op(_, _), S) == {<<a, b>> \in S \X S : Op(a, b)}
PreImage(Map(_), S, R) == {<<a, b>> \in S \X S : <<Map(a), Map(b)>> \in R}

IsWellFoundedOn(R, S) == Unavailable
LexPairOrdering(R1, R2, S1, S2) == Unavailable
LexProductOrdering(R, S, n) == Unavailable
OpDefinesFcn(f, S, Def(_, _)) == Unavailable
WFDefOn(R, S, Def(_, _)) == Unavailable
WFInductiveDefines(f, S, Def(_, _)) == Unavailable
WFInductiveUnique(S, Def(_, _)) == Unavailable
====
