---- MODULE SetFacts ----
EXTENDS Integers, FiniteSets, FiniteSetsExt, Bags, BagsExt, Bitwise, Combinatorics

Digits(n, acc) == 10 * acc + n
ASSUME FoldSet(Digits, 0, {3, 1, 2}) = 123 /\ ReduceSet(Digits, {3, 1, 2}, 0) = 123
ASSUME MapThenFoldSet(Digits, 0, LAMBDA n : n + 1, Min, {3, 1, 2}) = 432
ASSUME SumSet(1..4) = 10 /\ ProductSet(1..4) = 24 /\ MapThenSumSet(LAMBDA n : 1, 1..4) = 4 /\ Quantify(1..5, LAMBDA n : n > 2) = 3
ASSUME Max({2, 9, 4}) = 9 /\ Min({2, 9, 4}) = 2 /\ ChooseUnique(1..3, LAMBDA n : n > 2) = 3
ASSUME FlattenSet({{1}, {2}}) = {1, 2} /\ SymDiff({1, 2}, {2, 3}) = {1, 3} /\ kSubset(2, 1..3) = {{1, 2}, {1, 3}, {2, 3}}
ASSUME Choices({{1, 2}, {2, 3}}) = {{1, 2}, {1, 3}, {2}, {2, 3}} /\ Choices({}) = {{}} /\ Choices({{}}) = {}

Fn == <<7, 8, 7>>
ASSUME Range(Fn) = {7, 8} /\ Restrict(Fn, {1}) = <<7>> /\ RestrictDomain(Fn, LAMBDA i : i < 3) = <<7, 8>>
ASSUME RestrictValues(Fn, LAMBDA n : n = 8) = 2 :> 8 /\ IsRestriction(<<7>>, Fn) /\ ~IsRestriction(Fn, <<7>>)
ASSUME Pointwise(Fn, Fn, +) = <<14, 16, 14>> /\ Inverse(Fn, 1..3, {8, 9}) = (8 :> 2 @@ 9 :> 1)
ASSUME AntiFunction(<<7, 8>>) = (7 :> 1 @@ 8 :> 2) /\ IsInjective(<<7, 8>>) /\ ~IsInjective(Fn)
ASSUME Cardinality(Injection(1..2, 1..3)) = 6 /\ Cardinality(Surjection(1..3, 1..2)) = 6 /\ Cardinality(Bijection(1..3, 1..3)) = 6
ASSUME \A m, n \in 0..2 : /\ ExistsInjection(1..m, 1..n) = (Injection(1..m, 1..n) # {})
                          /\ ExistsSurjection(1..m, 1..n) = (Surjection(1..m, 1..n) # {})
                          /\ ExistsBijection(1..m, 1..n) = (m = n)
ASSUME FoldFunction(Digits, 0, <<1, 2, 3>>) = 123 /\ FoldFunctionOnSet(Digits, 0, <<1, 2, 3>>, {1, 3}) = 13

Two == 5 :> 2 @@ 7 :> 1
ASSUME BagAdd(Two, 7) = (5 :> 2 @@ 7 :> 2) /\ BagAdd(EmptyBag, 7) = 7 :> 1
ASSUME BagRemove(Two, 7) = 5 :> 2 /\ BagRemove(Two, 9) = Two /\ BagRemoveAll(Two, 5) = 7 :> 1
ASSUME SumBag(Two) = 17 /\ ProductBag(Two) = 175 /\ FoldBag(LAMBDA acc, n : 10 * acc + n, 0, Two) = 557
ASSUME MapThenFoldBag(+, 0, LAMBDA n : 1, Min, Two) = 3

ASSUME (12 & 10) = 8 /\ (12 | 10) = 14 /\ (12 ^^ 10) = 6 /\ Not(10) = 5 /\ shiftR(12, 2) = 3
ASSUME factorial[5] = 120 /\ choose(5, 2) = 10
====
