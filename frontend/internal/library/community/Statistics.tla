---- MODULE Statistics ----
EXTENDS Naturals
\* It needs floating-point numbers.
ChiSquare(expected, actual, alpha) == Unavailable
====
