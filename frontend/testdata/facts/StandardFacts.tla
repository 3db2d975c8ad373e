---- MODULE StandardFacts ----
EXTENDS Integers, Sequences, FiniteSets, TLC, Bags, TLCExt

ASSUME SelectSeq(<<3, 1, 4, 1>>, LAMBDA n : n > 1) = <<3, 4>> /\ SelectSeq(<<>>, LAMBDA n : TRUE) = <<>>
ASSUME SortSeq(<<3, 1, 2, 1>>, <) = <<1, 1, 2, 3>> /\ SortSeq(<<>>, <) = <<>>
ASSUME SortSeq(<<21, 10, 20, 11>>, LAMBDA m, n : m \div 10 < n \div 10) = <<10, 11, 21, 20>>
ASSUME SortSeq(<<21, 10, 20, 11>>, LAMBDA m, n : m \div 10 <= n \div 10) = <<11, 10, 20, 21>>
ASSUME Permutations({1, 2}) = {<<1, 2>>, <<2, 1>>} /\ Cardinality(Permutations({"u", "v", "w", "z"})) = 24
ASSUME Permutations({}) = {<<>>}
ASSUME Print("shown", 4) = 4 /\ PrintT("shown") /\ TLCEval(2) = 2 /\ TLCNoOp(3) = 3 /\ AssertEq(1, 1)

Two == 5 :> 2 @@ 7 :> 1
ASSUME IsABag(Two) /\ ~IsABag(5 :> 0) /\ BagToSet(Two) = {5, 7} /\ SetToBag({5}) = 5 :> 1
ASSUME BagIn(5, Two) /\ ~BagIn(6, Two) /\ CopiesIn(5, Two) = 2 /\ CopiesIn(6, Two) = 0 /\ BagCardinality(Two) = 3
ASSUME Two (+) SetToBag({7, 8}) = (5 :> 2 @@ 7 :> 2 @@ 8 :> 1)
ASSUME Two (-) SetToBag({5, 7, 8}) = 5 :> 1 /\ Two (-) Two = EmptyBag
ASSUME (5 :> 2) \sqsubseteq Two /\ ~((5 :> 3) \sqsubseteq Two) /\ ~((6 :> 1) \sqsubseteq Two)
ASSUME BagUnion({Two, 5 :> 1}) = (5 :> 3 @@ 7 :> 1) /\ BagUnion({}) = EmptyBag
ASSUME Cardinality(SubBag(Two)) = 6 /\ \A part \in SubBag(Two) : part \sqsubseteq Two
ASSUME BagOfAll(LAMBDA n : n % 2, Two) = 1 :> 3
====
