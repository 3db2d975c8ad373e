---- MODULE Naturals ----
\* In a bundled module, Native stands for the checker's own operator of the same name,
\* and Unavailable for an operator that loads but cannot be evaluated.
Nat == Native
a + b == Native
a - b == Native
a * b == Native
a ^ b == Native
a < b == Native
a > b == Native
a <= b == Native
a >= b == Native
a % b == Native
a \div b == Native
a .. b == Native
====
