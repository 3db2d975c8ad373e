---- MODULE FiniteSetsExtTheorems ----
EXTENDS FiniteSets, FiniteSetsExt, Integers
====
