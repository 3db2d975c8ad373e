---- MODULE Integers ----
EXTENDS Naturals
Int == Native
-. a == Native
====
