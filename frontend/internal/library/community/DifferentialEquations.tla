---- MODULE DifferentialEquations ----
Integrate(Equation, from, to, initial) == Unavailable
====
