---- MODULE Bitwise ----
\* Negative numbers are in two's complement.
LOCAL Bit(n, place) == (n \div 2 ^ place) % 2 = 1
LOCAL FromBits(IsSet(_), places) == FoldSet(LAMBDA place, n : IF IsSet(place) THEN n + 2 ^ place ELSE n, 0, places)
LOCAL Combine(Op(_, _), a, b) ==
    LET IsSet(place) == Op(Bit(a, place), Bit(b, place)) IN
    IF a \in 0..255 /\ b \in 0..255 THEN FromBits(IsSet, 0..7)
    ELSE FromBits(IsSet, 0..30) + IF Op(a < 0, b < 0) THEN -2147483647 - 1 ELSE 0
LOCAL Natural(n) == CASE n >= 0 -> n

a & b == Combine(LAMBDA p, q : p /\ q, a, b)
a | b == Combine(LAMBDA p, q : p \/ q, a, b)
a ^^ b == Combine(#, a, b)
\* Flips the bits of a natural number up to the highest one that is set.
Not(n) == FromBits(LAMBDA place : Natural(n) >= 2 ^ place /\ ~Bit(n, place), 0..30)
shiftR(n, places) == IF places > 30 THEN 0 ELSE Natural(n) \div 2 ^ places
====
