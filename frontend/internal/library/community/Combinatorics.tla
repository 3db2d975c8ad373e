---- MODULE Combinatorics ----
EXTENDS Naturals

factorial[n \in Nat] == FoldSet( *, 1, 1..n)

\* No intermediate result is larger than the final one.
choose(n, k) ==
    LET Next(i, ways) == (ways \div i) * (n + 1 - i) + ((ways % i) * (n + 1 - i)) \div i
    IN  CASE k \in 0..n -> FoldSet(Next, 1, 1..(IF k < n - k THEN k ELSE n - k))
          [] n \in 0..(k - 1) -> 0
====
