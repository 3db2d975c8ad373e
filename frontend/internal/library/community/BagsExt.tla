---- MODULE BagsExt ----
LOCAL INSTANCE Bags
LOCAL INSTANCE Folds

BagAdd(B, x) == B (+) (x :> 1)
BagRemove(B, x) == B (-) (x :> 1)
BagRemoveAll(B, x) == [y \in DOMAIN B \ {x} |-> B[y]]

FoldBag(Op(_, _), base, B) ==
    FoldSet(LAMBDA x, outer : FoldSet(LAMBDA copy, sofar : Op(sofar, x), outer, CASE B[x] > 0 -> 1..B[x]), base, DOMAIN B)
MapThenFoldBag(Op(_, _), base, Map(_), Pick(_), B) ==
    LET Copies(x) == FoldSet(LAMBDA copy, sofar : Op(sofar, Map(x)), base, 1..B[x])
    IN  MapThenFoldSet(Op, base, Copies, LAMBDA S : CHOOSE x \in S : TRUE, DOMAIN B)
SumBag(B) == FoldSet(LAMBDA n, sum : sum + n * B[n], 0, DOMAIN B)
ProductBag(B) == FoldBag( *, 1, B)
====
