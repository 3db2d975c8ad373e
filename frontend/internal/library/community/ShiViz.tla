---- MODULE ShiViz ----
\* These read the trace in the Toolbox.
INSTANCE Toolbox
Clock == Unavailable
Host == Unavailable
====
