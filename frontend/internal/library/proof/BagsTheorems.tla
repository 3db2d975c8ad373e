---- MODULE BagsTheorems ----
EXTENDS Bags, Integers
====
