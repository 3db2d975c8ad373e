---- MODULE FiniteSets ----
IsFiniteSet(S) == Native
Cardinality(S) == Native
====
