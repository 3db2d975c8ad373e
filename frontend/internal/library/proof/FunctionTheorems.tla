---- MODULE FunctionTheorems ----
EXTENDS Functions, FiniteSets
====
