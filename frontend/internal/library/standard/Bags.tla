---- MODULE Bags ----
EXTENDS TLC

EmptyBag == <<>>
IsABag(B) == \A e \in DOMAIN B : B[e] \in Nat /\ B[e] > 0
BagToSet(B) == DOMAIN B
SetToBag(S) == [e \in S |-> 1]
BagIn(e, B) == e \in DOMAIN B
CopiesIn(e, B) == IF e \in DOMAIN B THEN B[e] ELSE 0
BagCardinality(B) == FoldSet(LAMBDA e, sum : sum + B[e], 0, DOMAIN B)

A (+) B == [e \in DOMAIN A \cup DOMAIN B |-> CopiesIn(e, A) + CopiesIn(e, B)]
A (-) B == [e \in {d \in DOMAIN A : A[d] > CopiesIn(d, B)} |-> A[e] - CopiesIn(e, B)]
A \sqsubseteq B == \A e \in DOMAIN A : A[e] <= CopiesIn(e, B)
BagUnion(S) == FoldSet(LAMBDA B, sum : sum (+) B, EmptyBag, S)

SubBag(B) ==
    FoldSet(LAMBDA e, bags : bags \cup {A @@ (e :> n) : A \in bags, n \in 1..B[e]}, {EmptyBag}, DOMAIN B)

BagOfAll(F(_), B) == FoldSet(LAMBDA e, image : image (+) (F(e) :> B[e]), EmptyBag, DOMAIN B)
====
