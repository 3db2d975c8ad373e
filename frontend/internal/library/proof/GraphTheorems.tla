---- MODULE GraphTheorems ----
EXTENDS Graphs
====
