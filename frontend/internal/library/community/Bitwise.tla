---- MODULE Bitwise ----
\* For natural numbers.
LOCAL Bit(n, place) == (n \div 2 ^ place) % 2 = 1
LOCAL FromBits(IsSet(_)) == FoldSet(LAMBDA place, n : IF IsSet(place) THEN n + 2 ^ place ELSE n, 0, 0..30)
LOCAL Natural(n) == CASE n >= 0 -> n

a & b == FromBits(LAMBDA place : Bit(Natural(a), place) /\ Bit(Natural(b), place))
a | b == FromBits(LAMBDA place : Bit(Natural(a), place) \/ Bit(Natural(b), place))
a ^^ b == FromBits(LAMBDA place : Bit(Natural(a), place) # Bit(Natural(b), place))
\* Flips the bits up to the highest one that is set.
Not(n) == FromBits(LAMBDA place : Natural(n) >= 2 ^ place /\ ~Bit(n, place))
shiftR(n, places) == IF places > 30 THEN 0 ELSE Natural(n) \div 2 ^ places
====
