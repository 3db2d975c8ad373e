---- MODULE Reals ----
EXTENDS Integers
Real == Unavailable
a / b == Unavailable
Infinity == Unavailable
====
