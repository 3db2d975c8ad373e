---- MODULE Apalache ----
\* The hints to the Apalache checker, with the meaning that they have in TLC.
x := e == x = e
Skolem(e) == e
Expand(S) == S
ConstCardinality(e) == e
Gen(size) == Unavailable

Guess(S) == CHOOSE x \in S : TRUE
SetAsFun(pairs) == [key \in {p[1] : p \in pairs} |-> (CHOOSE p \in pairs : p[1] = key)[2]]
MkSeq(n, F(_)) == [i \in 1..n |-> F(i)]
FunAsSeq(f, length, capacity) == [i \in 1..(IF length < capacity THEN length ELSE capacity) |-> f[i]]

ApaFoldSet(Op(_, _), base, S) == FoldSet(LAMBDA x, sofar : Op(sofar, x), base, S)
ApaFoldSeqLeft(Op(_, _), base, s) == FoldSet(LAMBDA i, sofar : Op(sofar, s[i]), base, DOMAIN s)
Repeat(Op(_, _), n, base) == FoldSet(LAMBDA i, sofar : Op(sofar, i), base, 1..n)
====
