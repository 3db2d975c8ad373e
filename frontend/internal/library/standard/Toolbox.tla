---- MODULE Toolbox ----
_TETrace == Unavailable
_TEPosition == Unavailable
====
