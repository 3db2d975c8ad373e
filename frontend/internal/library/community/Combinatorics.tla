---- MODULE Combinatorics ----
EXTENDS Naturals

factorial[n \in Nat] == FoldSet( *, 1, 1..n)
choose(n, k) == FoldSet(LAMBDA i, ways : (ways * (n + 1 - i)) \div i, 1, 1..k)
====
