---- MODULE TLC ----
\* This comes first so that it uses the native operators, which a config cannot replace.
Permutations(S) ==
    LET Extend(x, partial) ==
            UNION {{p @@ (x :> y) : y \in S \ {p[z] : z \in DOMAIN p}} : p \in partial}
    IN  FoldSet(Extend, {<<>>}, S)

key :> val == Native
f @@ g == Native
Assert(condition, message) == Native
ToString(v) == Native
Print(message, v) == Native
PrintT(message) == Native
RandomElement(S) == Native
TLCGet(register) == Native
TLCSet(register, v) == Native

TLCEval(v) == v

\* An insertion sort: each element passes, from the right, those that it is Before.
SortSeq(s, Before(_, _)) ==
    LET Insert(i, sorted) ==
            LET stay == FoldSet(LAMBDA j, last : IF Before(s[i], sorted[j]) THEN last ELSE j, 0, 1..(i - 1))
            IN  [j \in 1..i |-> IF j <= stay THEN sorted[j] ELSE IF j = stay + 1 THEN s[i] ELSE sorted[j - 1]]
    IN  FoldSet(Insert, <<>>, 1..Len(s))

Any == Unavailable
JavaTime == Unavailable
====
