---- MODULE DyadicRationals ----
\* Fractions in lowest terms whose denominator is a power of two.
LOCAL Fraction(n, d) ==
    FoldSet(LAMBDA round, q : IF q.den > 1 /\ q.num % 2 = 0 THEN [num |-> q.num \div 2, den |-> q.den \div 2] ELSE q,
            [num |-> n, den |-> d], 1..30)

Zero == [num |-> 0, den |-> 1]
One == [num |-> 1, den |-> 1]
IsDyadicRational(q) == \E exponent \in 0..30 : q.den = 2 ^ exponent
Half(q) == Fraction(q.num, 2 * q.den)
Add(p, q) ==
    LET d == IF p.den > q.den THEN p.den ELSE q.den IN Fraction(p.num * (d \div p.den) + q.num * (d \div q.den), d)
PrettyPrint(q) == IF q \in {Zero, One} THEN ToString(q.num) ELSE ToString(q.num) \o "/" \o ToString(q.den)
====
